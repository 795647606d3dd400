"""The fast scoring, held to the engine."""

from dataclasses import replace
from random import Random

from games.bots import Level, choose_move
from games.bots.hard.playout import TRICK
from games.bots.hard.prospects import winning
from games.bots.hard.settling import Terms, settle
from games.bots.hard.stakes import Stakes
from games.engine import Phase, Reason, Verb
from games.engine.scoring import score
from tests.bots.turns import any_game


def scored_deals(luck):
    """Each deal is scored from several standings, which is much quicker than playing as many."""
    for number in range(240):
        game = any_game(2 + number % 3, luck)
        while game.in_play:
            view = game.view(game.turn)
            is_random = luck.random() < 0.2 or view.phase in (Phase.DARK, Phase.CONTRACT)
            moves = (view.legal[0], view.legal[-1]) if is_random else [choose_move(view, Level.EASY)]
            game = game.apply(luck.choice(moves))
        deal = game.deals[-1]
        for _ in range(10 * len(game.sheet)):
            scores = [
                old if old == 880 else luck.choice((old, 455, 555, 800, 875)) for old in game.start.scores
            ]
            yield replace(deal, standing=replace(game.start, scores=tuple(scores)))


def test_a_deal_is_settled_as_the_engine_scores_it():
    reasons = set()
    for deal in scored_deals(Random(0)):
        outcome, before = score(deal), deal.standing
        reasons.update(line.reason for line in outcome.lines)
        seats, winners = (deal.declarer, *deal.defenders), [trick.winner for trick in deal.tricks]
        talon = 0 if before.resting is None else outcome.points[before.resting]
        terms = Terms(seats, outcome.contract, deal.is_dark, talon)
        tallies = [outcome.points[seat] + TRICK * winners.count(seat) for seat in seats]

        settled = settle(before, deal.conventions, terms, outcome.ended_by, tallies)
        assert settled == (outcome.standing, outcome.ending is not None)
        if outcome.ended_by is Verb.PLAY:
            worth = Stakes(before, deal.conventions, 0, winning).played[terms]
            for other in ([TRICK + 400, *tallies[1:]], [0, *tallies[1:]], [tallies[0], 0, 0][: len(seats)]):
                worth(other)
            assert worth(tallies) == winning(settled, 0, deal.conventions)
    assert reasons == set(Reason)
