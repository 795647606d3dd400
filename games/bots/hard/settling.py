"""A fast copy of the scoring, for many endings of one deal. Its test holds it to the engine."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from games.engine import Conventions, Standing, Verb

from .masks import Flags, Ints, stands_still


class Endings(NamedTuple):
    """`seats`, `points` and `tricks` go by role. `talon` is what a resting dealer scores."""

    seats: tuple[int, ...]
    ended_by: Verb
    contract: Ints
    points: Ints
    tricks: Ints
    is_dark: Flags | bool = False
    talon: Ints | int = 0


@dataclass
class Standings:
    """Each column is a `Standing`. `on_barrel` goes by seat, and `failed` counts that player's attempts."""

    scores: Ints
    bolts: Ints
    falls: Ints
    concessions: Ints
    on_barrel: Flags
    failed: Ints
    is_over: Flags
    deal: int

    @classmethod
    def repeating(cls, standing: Standing, count: int) -> Standings:
        is_sitter = [seat == standing.barrel_seat for seat in range(standing.players)]
        by_seat = [standing.scores, standing.bolts, standing.falls, standing.concessions, is_sitter]
        scores, bolts, falls, concessions, sits = np.array(by_seat, np.int32)[..., None].repeat(count, axis=2)
        failed = np.full(count, standing.barrel.failed if standing.barrel else 0, np.int32)
        return cls(scores, bolts, falls, concessions, sits != 0, failed, np.zeros(count, bool), standing.deal)


def settle(before: Standing, conventions: Conventions, endings: Endings) -> Standings:
    rules, declarer, sitter = conventions.rules, endings.seats[0], before.barrel_seat
    after = Standings.repeating(before, len(endings.contract))
    points = endings.points[0]
    if conventions.round_declarer and declarer != sitter:
        points = _rounded(points, conventions)
    is_made = (points >= endings.contract) & (endings.ended_by is Verb.PLAY)
    _score_the_deal(after, before, conventions, endings, is_made)

    has_won = is_made & (declarer == sitter)
    uses_attempt = declarer == sitter or (conventions.barrel_every_deal and sitter != before.resting)
    after.failed += sitter is not None and uses_attempt
    after.is_over = (
        has_won | (after.scores.min(axis=0) <= rules.losing_score) | (before.deal >= rules.last_deal)
    )
    np.minimum(after.scores, rules.barrel, out=after.scores)
    if (after.scores == rules.barrel).any():
        _arrivals_and_falls(after, conventions)
    after.scores[declarer] += endings.contract * has_won
    after.deal += 1
    return after


def _score_the_deal(
    after: Standings, before: Standing, conventions: Conventions, endings: Endings, is_made: Flags
) -> None:
    seats, declarer, contract = list(endings.seats), endings.seats[0], endings.contract
    rules = conventions.rules
    gains, bolted = np.zeros_like(after.scores), np.zeros_like(after.on_barrel)
    scoring = ~after.on_barrel & ~stands_still(contract, declarer == before.barrel_seat, conventions)
    if endings.ended_by is Verb.PLAY:
        gains[seats] = _rounded(endings.points[: len(seats)], conventions)
        gains[declarer] = np.where(is_made, contract, -contract) * (1 + endings.is_dark)
        bolted[seats] = endings.tricks[: len(seats)] == 0
        if conventions.bolts_in_a_row:
            after.bolts[seats] *= bolted[seats] | ~scoring[seats]
    else:
        gains[seats] = rules.flat_concession or -(-contract // 10) * 5
        gains[declarer] = -contract * conventions.concession_penalty
        bolted[declarer] = not conventions.concession_penalty
    if before.resting is not None:
        gains[before.resting] = _rounded(np.asarray(endings.talon), conventions)

    after.scores += gains * scoring * (2 if before.is_golden(conventions) else 1)
    after.scores -= rules.penalty * _strike(after.bolts, bolted & scoring, rules.strikes)
    if endings.ended_by is Verb.CONCEDE and conventions.third_concession:
        after.scores[declarer] -= rules.penalty * _strike(
            after.concessions[declarer], scoring[declarer], rules.strikes
        )
    if rules.dump_truck:
        after.scores[scoring & (abs(after.scores) == rules.dump_truck)] = 0


def _arrivals_and_falls(after: Standings, conventions: Conventions) -> None:
    rules = conventions.rules
    at_the_top = (after.scores == rules.barrel) & ~after.is_over
    arriving = at_the_top & ~after.on_barrel
    arrivals = arriving.sum(axis=0)
    stays = (arrivals == 0) & (after.failed < rules.strikes)
    after.on_barrel = at_the_top & np.where(arriving, arrivals == 1, stays)
    after.failed *= stays
    falling = at_the_top & ~after.on_barrel
    after.scores[falling] = rules.below_barrel
    if conventions.three_falls:
        after.scores[_strike(after.falls, falling, rules.strikes)] = 0


def _strike(counts: Ints, struck: Flags, strikes: int) -> Flags:
    """Count a strike, and tell where it was the third."""
    counts += struck
    is_third: Flags = counts == strikes
    counts[is_third] = 0
    return is_third


def _rounded(points: Ints, conventions: Conventions) -> Ints:
    step = conventions.rules.rounding
    return (points + step // 2) // step * step
