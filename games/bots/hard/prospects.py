"""What a standing is worth to a seat: its chance to win the game, or its lead in points."""

from collections.abc import Callable
from math import exp, sqrt
from typing import NamedTuple

from games.engine import Conventions, Standing
from games.engine.auction import BARREL_BID
from games.engine.scoring import BELOW_BARREL, PENALTY
from games.engine.standing import BARREL, STRIKES

from .settling import Settled

Aim = Callable[[Settled, int, Conventions], float]


class Race(NamedTuple):
    """The game as a race, in which a lead counts for more as the distance left to run shrinks."""

    per_point: float
    edge: float
    beyond_the_barrel: float
    own_attempt: float
    others_attempt: float


# Fitted by tests/bots/fitting/race.py.
RACE = Race(per_point=0.117, edge=0.056, beyond_the_barrel=330, own_attempt=0.39, others_attempt=0.38)
# How far the leader runs in a deal, which turns a deal limit into a distance.
PACE = 45
# What no, one and two strikes of three are feared as: shares of the penalty that the third brings.
DREAD = (0, 0.22, 0.55)
# Where the game is as good as won or lost, points still count for this much of a win each.
POINT = 0.00003


def winning(settled: Settled, seat: int, conventions: Conventions) -> float:
    """The hard player's aim."""
    return chance_to_win(settled, seat, conventions) + POINT * lead(settled.standing.scores, seat)


def scoring(settled: Settled, seat: int, conventions: Conventions) -> float:
    """The review's measure: the lead in points, less the penalties that loom."""
    standing = settled.standing
    if settled.is_over:
        return lead(standing.scores, seat)
    scores = _prospective_scores(standing)
    if barrel := standing.barrel:
        chance = _chance_from_the_barrel(STRIKES - barrel.failed, RACE.others_attempt)
        scores[barrel.seat] = chance * (BARREL + BARREL_BID) + (1 - chance) * _after_a_fall(
            standing, conventions
        )
    return lead(scores, seat)


def lead(scores: tuple[int, ...] | list[float], seat: int) -> float:
    """How far a seat is ahead of the others' average."""
    return scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1)


def chance_to_win(settled: Settled, seat: int, conventions: Conventions, race: Race = RACE) -> float:
    standing = settled.standing
    if settled.is_over:
        return standing.scores[seat] == max(standing.scores)
    scores, deals = _prospective_scores(standing), conventions.last_deal - standing.deal + 1
    if not (barrel := standing.barrel):
        return _chance_in_the_race(scores, seat, deals, race)
    attempts, is_own = STRIKES - barrel.failed, barrel.seat == seat
    if deals <= attempts:  # nobody falls in the last deal
        return is_own
    at_once = _chance_from_the_barrel(attempts, race.own_attempt if is_own else race.others_attempt)
    scores[barrel.seat] += _after_a_fall(standing, conventions) - BARREL
    return at_once * is_own + (1 - at_once) * _chance_in_the_race(scores, seat, deals - attempts, race)


def _chance_in_the_race(scores: list[float], seat: int, deals: int, race: Race) -> float:
    best = max(scores)
    doubt = sqrt(min(BARREL - best + race.beyond_the_barrel, deals * PACE))
    odds = [exp(race.per_point * (score - best) / doubt) for score in scores]
    odds[seat] *= exp(race.edge * doubt)
    return odds[seat] / sum(odds)


def _chance_from_the_barrel(attempts: int, each: float) -> float:
    return 1 - (1 - each) ** attempts


def _after_a_fall(standing: Standing, conventions: Conventions) -> int:
    assert standing.barrel
    return (
        0 if conventions.three_falls and standing.falls[standing.barrel.seat] == STRIKES - 1 else BELOW_BARREL
    )


def _prospective_scores(standing: Standing) -> list[float]:
    return [
        score - PENALTY * (DREAD[bolts] + DREAD[concessions] / 2)
        for score, bolts, concessions in zip(
            standing.scores, standing.bolts, standing.concessions, strict=True
        )
    ]
