"""What a standing is worth to a seat: its chance to win the game, or its lead in points."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from games.engine import Conventions, Rules

from .masks import Floats
from .settling import Standings

Aim = Callable[[Standings, int, Conventions], Floats]


class Race(NamedTuple):
    """The game as a race, in which a lead counts for more as the distance left to run shrinks."""

    per_point: float
    edge: float
    beyond_the_barrel: float
    own_attempt: float
    others_attempt: float


# tools/training/race.py fits these.
RACE = Race(per_point=0.117, edge=0.056, beyond_the_barrel=330, own_attempt=0.39, others_attempt=0.38)
# A locked player runs only by contracts. Points that leave a smaller one to make count for this much each;
# once any contract will do, further points are only a cushion against a failure.
TO_A_CONTRACT, CUSHION = 1.8, 0.5
# The distance run at which a race without a barrel is as open as one whose leader has reached the barrel.
LAST_STRETCH = 1100
# An attempt from an open barrel must win the auction first, and so succeeds this much as often.
OPEN_ATTEMPT = 0.8
# The points that a free bomb or concession is worth while it is still to be used.
FREE_CONCESSION = 30
# How far the leader runs in a deal, which turns a deal limit into a distance.
PACE = 45
# What no, one and two strikes of three are feared as: shares of the penalty that the third brings.
DREAD = np.array([0, 0.22, 0.55])
# Where the game is as good as won or lost, points still count for this much of a win each.
POINT = 0.00003


def winning(standings: Standings, seat: int, conventions: Conventions) -> Floats:
    """The hard player's aim."""
    return chance_to_win(standings, seat, conventions) + POINT * lead(standings.scores, seat)


def scoring(standings: Standings, seat: int, conventions: Conventions) -> Floats:
    """The review's measure: the lead in points, less the penalties that loom."""
    chance = _chance_from_the_barrel(standings, conventions, RACE.others_attempt)
    from_the_barrel = chance * conventions.rules.goal + (1 - chance) * _after_a_fall(standings, conventions)
    off_the_barrel = standings.scores - _looming(standings, conventions)
    scores = np.where(standings.on_barrel, from_the_barrel, off_the_barrel)
    return lead(np.where(standings.is_over, standings.scores, scores), seat)


def lead(by_seat: ArrayLike, seat: int) -> Floats:
    """How far a seat is ahead of the others' average."""
    scores = np.asarray(by_seat)
    others = (scores.sum(axis=0) - scores[seat]) / (len(scores) - 1)
    return np.asarray(scores[seat] - others)


def chance_to_win(standings: Standings, seat: int, conventions: Conventions, race: Race = RACE) -> Floats:
    is_own, is_taken = standings.on_barrel[seat], standings.on_barrel.any(axis=0)
    rules, each = conventions.rules, np.where(is_own, race.own_attempt, race.others_attempt)
    deals = rules.last_deal - standings.deal + 1 - is_taken * (rules.strikes - standings.failed)
    in_time = _chance_from_the_barrel(standings, conventions, each)
    # Nobody falls in the last deal.
    at_once = is_taken * np.where(deals > 0, in_time, 1)
    scores = np.where(standings.on_barrel, _after_a_fall(standings, conventions), standings.scores)
    scores = _progress(scores, rules) - _looming(standings, conventions)
    later = _chance_in_the_race(scores, seat, np.maximum(deals, 1), rules, race)
    is_highest = standings.scores[seat] == standings.scores.max(axis=0)
    is_first = np.where(standings.has_won.any(axis=0), standings.has_won[seat], is_highest)
    chance: Floats = at_once * is_own + (1 - at_once) * later
    return np.where(standings.is_over, is_first, chance)


def _progress(scores: Floats, rules: Rules) -> Floats:
    """Scores as the distance run."""
    if rules.lock is None:
        return scores
    one_to_go = max(rules.lock, rules.winning_score - rules.opening_bid)
    locked = scores.clip(rules.lock, one_to_go) - rules.lock
    return np.minimum(scores, rules.lock) + TO_A_CONTRACT * locked + CUSHION * (scores - one_to_go).clip(0)


def _chance_in_the_race(scores: Floats, seat: int, deals: Floats, rules: Rules, race: Race) -> Floats:
    best = scores.max(axis=0)
    stretch = rules.barrel if rules.has_barrel else LAST_STRETCH
    doubt = np.sqrt(np.minimum(stretch - np.minimum(best, stretch) + race.beyond_the_barrel, deals * PACE))
    odds = np.exp(race.per_point * (scores - best) / doubt)
    odds[seat] *= np.exp(race.edge * doubt)
    return np.asarray(odds[seat] / odds.sum(axis=0))


def _chance_from_the_barrel(standings: Standings, conventions: Conventions, each: Floats | float) -> Floats:
    if conventions.rules.has_open_barrel:
        each = each * OPEN_ATTEMPT
    return 1 - np.power(1 - each, conventions.rules.strikes - standings.failed)


def _after_a_fall(standings: Standings, conventions: Conventions) -> Floats:
    is_last = standings.falls == conventions.rules.strikes - 1
    return np.where(conventions.three_falls & is_last, 0.0, conventions.rules.below_barrel)


def _looming(standings: Standings, conventions: Conventions) -> Floats:
    strikes = DREAD.take(standings.bolts) + DREAD.take(standings.concessions) / 2
    has_free_one = conventions.concession and (conventions.bomb or conventions.free_concession)
    looming: Floats = (
        conventions.rules.penalty * strikes + FREE_CONCESSION * has_free_one * standings.conceded
    )
    return looming
