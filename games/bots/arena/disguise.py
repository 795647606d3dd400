"""A record for an outside program, in which the cards that its seat may not know have been dealt afresh."""

from collections.abc import Iterator
from random import Random

from games.bots.hard.evidence import Evidence
from games.bots.hard.masks import cards_of
from games.bots.hard.playout import DECLARER
from games.engine import PACK, Cards, Game, IllegalMove, Layout, Move, Phase, Verb, View

Retelling = tuple[Layout, list[Move]]


def disguise(view: View, luck: Random) -> Game:
    """A game of one deal that looks the same to the seat on turn, made from its view alone."""
    before_the_talon = view.phase in (Phase.DARK, Phase.AUCTION, Phase.TAKE, Phase.GIVE)
    tellings = _unplayed_deals(view, luck) if before_the_talon else _played_deals(view, luck)
    # The true deal is among the tellings, so the search ends.
    return next(game for layout, moves in tellings if (game := _retell(view, layout, moves)))


def _retell(view: View, layout: Layout, moves: list[Move]) -> Game | None:
    if any(
        amount > view.rules.ceiling(layout.hands[seat]) for seat, amount in view.auction.calls[1:] if amount
    ):
        return None  # the commonest flaw, caught without a replay
    game = Game.resume(view.standing, view.conventions).deal(layout)
    try:
        for move in [*_opening_moves(view, game), *moves]:
            # A lead that declared nothing was a quiet one only if this telling gives it a marriage.
            is_plain = move.verb is Verb.QUIET and move not in game.legal_moves
            game = game.apply(Move.play(move.card) if is_plain else move)
    except IllegalMove:
        return None
    return game if game.view(view.seat) == view else None


def _opening_moves(view: View, game: Game) -> Iterator[Move]:
    """The dark, the auction without its automatic passes, and the choice between two talons."""
    if game.deals[0].phase is Phase.DARK and view.phase is not Phase.DARK:
        yield Move(Verb.DARK if view.auction.opening.amount == view.rules.dark_bid else Verb.LOOK)
    for seat, amount in view.auction.calls[1:]:
        if view.standing.scores[seat] >= view.conventions.minus_limit:
            yield Move(Verb.BID, amount) if amount else Move(Verb.PASS)
    if view.standing.players == 2 and view.phase in (Phase.GIVE, Phase.CONTRACT, Phase.PLAY):
        yield Move(Verb.TAKE, 1)


def _unplayed_deals(view: View, luck: Random) -> Iterator[Retelling]:
    own = view.hand - view.talon
    unseen = list(PACK - view.hand)
    talon_sizes = (2, 2) if view.standing.players == 2 else (3,)

    def draw(count: int) -> Cards:
        return Cards.collect(pack.pop() for _ in range(count))

    while True:
        pack = luck.sample(unseen, len(unseen))
        hands = [
            own if seat == view.seat and own else draw(size) for seat, size in enumerate(view.hand_sizes)
        ]
        talons = [view.talon or draw(talon_sizes[0]), *map(draw, talon_sizes[1:])]
        yield Layout(tuple(hands), tuple(talons)), []


def _played_deals(view: View, luck: Random) -> Iterator[Retelling]:
    """Guess the hands as play began, and undo the give and the talon."""
    evidence = Evidence(view)
    possible = evidence.possible_hands().T.tolist()
    later = [Move(Verb.CONTRACT, view.contract)] if view.contract else []
    later += [Move.play(card) if card in evidence.declaring else Move.quiet(card) for card in evidence.plays]
    while True:
        held, gifts = list(map(cards_of, luck.choice(possible))), []
        for role, seen in evidence.gifts:
            gift = seen or luck.choice(list(held[role] & view.talon or held[role]))
            held[role] -= gift
            held[DECLARER] |= gift
            gifts.append(gift)
        talon = view.talon or Cards.collect(luck.sample(list(held[DECLARER]), len(evidence.seats)))
        held[DECLARER] -= talon
        by_seat = dict(zip(evidence.seats, held, strict=False))
        hands = tuple(by_seat.get(seat, Cards()) for seat in range(view.standing.players))
        yield Layout(hands, (talon, *held[len(evidence.seats) :])), [Move.give(*gifts), *later]
