"""The beginner: knows that aces and marriages are good, but remembers nothing and plans nothing."""

from random import Random

from games.engine import Card, Cards, Move, Phase, Rank, Verb, View, marriages_in

from .race import is_on_open_barrel, scores_only_as_declarer

# What an ace seems to be worth, with the cards that fall under it, and what the talon seems to promise.
ACE = 20
TALON = 20
# How much further it bids when only a contract can score.
EAGER = 20
# A hand that seems to be worth less is thrown in, if that is free.
HOPELESS = 60
# How often a card is picked without much thought.
CARELESS = 0.25


def choose(view: View, luck: Random) -> Move:
    match view.phase:
        case Phase.DARK:
            return Move(Verb.LOOK)
        case Phase.AUCTION:
            return _call(view, luck)
        case Phase.TAKE:
            return luck.choice(view.legal)
        case Phase.GIVE:
            return _give(view)
        case Phase.CONTRACT:
            return _name_contract(view)
        case _:
            return Move.play(_follow(view, luck) if view.trick else _lead(view, luck))


def _guess(view: View) -> int:
    """The aces, and the dearest marriage if there is an ace to take the first trick."""
    aces = len(view.hand.of(Rank.ACE))
    marriages = [marriage.points for marriage in marriages_in(view.hand, view.conventions) if marriage.suit]
    return ACE * aces + max(marriages, default=0) if aces else 0


def _call(view: View, luck: Random) -> Move:
    assert view.seat is not None
    bid = Move(Verb.BID, view.next_bid)
    limit = _guess(view) + luck.randint(0, TALON) + EAGER * scores_only_as_declarer(view.seat, view)
    return bid if bid in view.legal and bid.number <= limit else Move(Verb.PASS)


def _give(view: View) -> Move:
    seat, conventions = view.auction.bidder, view.conventions
    is_free = (conventions.bomb or conventions.free_concession) and not view.standing.conceded[seat]
    is_hopeless = _guess(view) < HOPELESS and not marriages_in(view.hand, conventions)
    if is_free and is_hopeless and Move(Verb.CONCEDE) in view.legal:
        return Move(Verb.CONCEDE)
    count = 2 if view.lays_aside else len(view.standing.after(seat))
    return Move.give(*_cheapest_first(view.hand, view)[:count])


def _name_contract(view: View) -> Move:
    guess = _guess(view)
    if Move(Verb.REDEAL) in view.legal and guess < view.rules.opening_bid:
        return Move(Verb.REDEAL)
    contracts = [move for move in view.legal if move.verb is Verb.CONTRACT]
    if is_on_open_barrel(view.auction.bidder, view):
        return next((move for move in contracts if move.number >= view.rules.barrel_contract), contracts[0])
    return next((move for move in reversed(contracts) if move.number <= guess), contracts[0])


def _lead(view: View, luck: Random) -> Card:
    """An ace to begin with, then a marriage as soon as it counts, then the high cards."""
    if declaring := [card for card in view.hand if view.would_declare(card)]:
        return declaring[-1]
    if aces := list(view.hand.of(Rank.ACE)):
        return luck.choice(aces)
    cards = _cheapest_first(view.hand, view)
    if not view.tricks:
        return cards[0]
    return luck.choice(cards) if luck.random() < CARELESS else cards[-1]


def _follow(view: View, luck: Random) -> Card:
    """Take any trick that can be taken, whoever is winning it; otherwise throw something small."""
    cards = _cheapest_first(Cards.collect(move.card for move in view.legal if move.cards), view)
    if winners := [card for card in cards if card.beats(view.trick.best.card, view.trump)]:
        return luck.choice(winners)
    small = [card for card in cards[:2] if card.rank not in (Rank.TEN, Rank.ACE)]
    return luck.choice(small) if small and luck.random() < CARELESS else cards[0]


def _cheapest_first(cards: Cards, view: View) -> list[Card]:
    marriages = marriages_in(view.hand, view.conventions)
    return sorted(
        cards, key=lambda card: card.points + sum(each.points for each in marriages if card in each.cards)
    )
