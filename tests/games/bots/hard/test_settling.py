"""The fast scoring, held to the engine."""

from dataclasses import replace
from random import Random

import numpy as np

from games.bots import Level, choose_move
from games.bots.hard.settling import Endings, settle
from games.engine import Barrel, Phase, Reason
from games.engine.scoring import score
from tests.games.bots.turns import any_game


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


def standing_in(standings, column, before):
    by_seat = {
        name: tuple(getattr(standings, name)[:, column])
        for name in ("scores", "bolts", "falls", "concessions")
    }
    sitters = np.flatnonzero(standings.on_barrel[:, column])
    barrel = Barrel(*sitters, standings.failed[column]) if len(sitters) else None
    return replace(
        before, **by_seat, barrel=barrel, deal=standings.deal, hundred=(before.hundred + 1) % before.players
    )


def test_a_deal_is_settled_as_the_engine_scores_it():
    reasons = set()
    for deal in scored_deals(Random(0)):
        outcome, before = score(deal), deal.standing
        reasons.update(line.reason for line in outcome.lines)
        seats, winners = (deal.declarer, *deal.defenders), [trick.winner for trick in deal.tricks]
        # The real ending goes between two others, which must not leak into it.
        points = np.array([[400, outcome.points[seat], 0] for seat in seats], np.int32)
        tricks = np.array([[1, winners.count(seat), 0] for seat in seats], np.int32)
        talon = 0 if before.resting is None else outcome.points[before.resting]
        contracts = np.array([300, outcome.contract, 100], np.int32)
        endings = Endings(seats, outcome.ended_by, contracts, points, tricks, deal.is_dark, talon)

        settled = settle(before, deal.conventions, endings)
        assert standing_in(settled, 1, before) == outcome.standing
        assert settled.is_over[1] == (outcome.ending is not None)
    assert reasons == set(Reason)
