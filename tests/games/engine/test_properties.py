"""Random games under random conventions, for every number of players and from any standing."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import (
    CONVENTIONS,
    PACK,
    Barrel,
    Cards,
    Conventions,
    Game,
    IllegalMove,
    Layout,
    Move,
    Phase,
    Record,
    Standing,
    Verb,
)
from tests.extent import extent

DEALS = 2
CONCEIVABLE = [
    *map(Move, (Verb.LOOK, Verb.DARK, Verb.PASS, Verb.CONCEDE, Verb.REDEAL, Verb.FORFEIT)),
    *(Move(Verb.TAKE, number) for number in (1, 2, 3)),
    *(Move(verb, number) for verb in (Verb.BID, Verb.CONTRACT) for number in (121, *range(95, 310, 5))),
    *map(Move.play, PACK),
    *map(Move.quiet, PACK),
    *map(Move.give, PACK),
    *(Move.give(card, card) for card in PACK),
    *(Move.give(*pair) for pair in permutations(PACK, 2)),
]
BY_VERB = {verb: [move for move in CONCEIVABLE if move.verb is verb] for verb in Verb}
NEAR_A_THRESHOLD = (-995, -900, -555, -105, 0, 455, 555, 800, 875)


def random_game(random, players):
    values = {key: random.choice(each.values) for key, each in CONVENTIONS.items()}
    conventions = Conventions(**values | ({"lock": 0} if random.random() < 0.5 else {}))
    near = [*NEAR_A_THRESHOLD, *([900, 990] if conventions.lock else [])]
    scores = [random.choice([*near, random.randrange(-999, 880)]) for _ in range(players)]
    has_barrel = not conventions.lock and random.random() < 0.5
    barrel = Barrel(random.randrange(players), random.randrange(3)) if has_barrel else None
    if barrel:
        scores[barrel.seat] = 880
    counts = {name: tuple(random.choices(range(3), k=players)) for name in ("bolts", "falls", "concessions")}
    counts["conceded"] = tuple(random.choices([False, True], k=players))
    if not conventions.bolts:
        counts["bolts"] = (0,) * players
    last = conventions.rules.last_deal
    deal = random.choice([1, random.randint(1, last), last])
    standing = Standing(
        scores=tuple(scores), barrel=barrel, deal=deal, hundred=random.randrange(players), **counts
    )
    return Game.resume(standing, conventions)


def random_move(random, game):
    """A verb first, or the many gifts would crowd out conceding; and mostly on towards the play."""
    moves = game.legal_moves
    verb = moves[0].verb if random.random() < 0.5 else random.choice(moves[-2:]).verb
    return random.choice([move for move in moves if move.verb is verb][: random.choice([2, None])])


def check_cards_are_conserved(deal):
    talons = [talon for talon in deal.layout.talons if talon != deal.talon]
    piles = [*deal.hands, deal.aside, *talons, *(trick.cards for trick in (*deal.tricks, deal.trick))]
    assert sorted(card for pile in piles for card in pile) == list(PACK)


def check_only_the_offered_moves_are_accepted(random, game):
    """Every move of an offered verb is tried, and one of each other verb."""
    offered = set(game.legal_moves)
    verbs = {move.verb for move in offered}
    assert offered
    for move in offered:
        check_cards_are_conserved(game.apply(move).deals[-1])
    for verb, moves in BY_VERB.items():
        for move in moves if verb in verbs else [random.choice(moves)]:
            if move not in offered:
                with pytest.raises(IllegalMove):
                    game.apply(move)


def known_to(seat, deal):
    """The cards whose place a seat knows by the rules, worked out without the view."""
    known = Cards.collect(card for trick in (*deal.tricks, deal.trick) for card in trick.cards)
    if seat is not None and not (deal.phase is Phase.DARK and seat == deal.standing.hundred):
        known |= deal.hands[seat]
    went_dark = any(turn.move.verb is Verb.DARK for turn in deal.history) and deal.auction.bid == 120
    if seat == deal.declarer or not (
        went_dark or (deal.conventions.hidden_talon and deal.auction.bid == 100)
    ):
        known |= deal.talon
    if seat == deal.declarer:
        known |= deal.aside | Cards.collect(gift.card for gift in deal.gifts)
    return known


def with_cards_swapped(deal, swaps):
    def card(old):
        return swaps.get(old, old)

    def piles(old):
        return tuple(Cards.collect(map(card, pile)) for pile in old)

    def turn(old):
        return old._replace(move=replace(old.move, cards=tuple(map(card, old.move.cards))))

    return replace(
        deal,
        layout=Layout(piles(deal.layout.hands), piles(deal.layout.talons)),
        hands=piles(deal.hands),
        talon=piles([deal.talon])[0],
        aside=piles([deal.aside])[0],
        gifts=tuple(gift._replace(card=card(gift.card)) for gift in deal.gifts),
        history=tuple(map(turn, deal.history)),
    )


def check_views_hide_the_hidden_cards(random, game):
    deal = game.in_play
    for seat in (*range(game.standing.players), None):
        hidden = list(PACK - known_to(seat, deal))
        swapped = with_cards_swapped(deal, dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True)))
        assert replace(game, deals=(swapped,)).view(seat) == game.view(seat)


def check_points_are_conserved(deal, outcome):
    out_of_play = sum(talon.points for talon in deal.layout.talons if talon != deal.talon and not deal.aside)
    marriages = sum(trick.marriage.points for trick in deal.tricks if trick.marriage)
    taken = sum(points for seat, points in enumerate(outcome.points) if seat != deal.standing.resting)
    assert taken == (120 - out_of_play + marriages if deal.ended_by is Verb.PLAY else 0)


def check_the_lines_explain_the_scores(deal, outcome):
    for seat, before in enumerate(deal.standing.scores):
        assert outcome.lines_of(seat)
        assert before + outcome.change_of(seat) == outcome.standing.scores[seat]


def check_idle_conventions_change_nothing(random, game):
    deal = game.deals[-1]
    idle = sorted(game.conventions.without_effect(deal.standing.players))
    other = replace(game.conventions, **{key: random.choice(CONVENTIONS[key].values) for key in idle})
    again = Game.resume(deal.standing, other).deal(deal.layout)
    for turn in deal.history:
        again = again.apply(turn.move)
    assert again.sheet[-1].lines == game.sheet[-1].lines


@pytest.mark.parametrize("players", [2, 3, 4])
@settings(max_examples=extent(usual=6, full=20))
@given(seed=st.integers(min_value=0))
def test_any_game_keeps_the_invariants(players, seed):
    random = Random(f"{players}:{seed}")
    game = random_game(random, players)
    names = tuple("ABCD"[:players])
    while len(game.deals) < DEALS and not game.ending:
        game = game.shuffle_and_deal(str(random.random()))
        assert Record.loads(Record(names, game).dumps()).game == game
        while game.in_play:
            check_only_the_offered_moves_are_accepted(random, game)
            check_views_hide_the_hidden_cards(random, game)
            game = game.apply(random_move(random, game))
        if (deal := game.deals[-1]).ended_by is not Verb.REDEAL:
            check_points_are_conserved(deal, game.sheet[-1])
            check_the_lines_explain_the_scores(deal, game.sheet[-1])
            check_idle_conventions_change_nothing(random, game)
        if not game.ending:
            game.standing.check(game.conventions)
    assert Record.loads(Record(names, game).dumps()).game == game
