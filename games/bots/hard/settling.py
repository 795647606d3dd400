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
    """Each column is a `Standing`. `on_barrel` goes by seat, and `failed` counts that player's attempts.

    `has_won` marks a declarer who has reached 1000, and so is first whatever the others have.
    """

    scores: Ints
    bolts: Ints
    falls: Ints
    concessions: Ints
    conceded: Flags
    on_barrel: Flags
    has_won: Flags
    failed: Ints
    is_over: Flags
    deal: int

    @classmethod
    def repeating(cls, standing: Standing, count: int) -> Standings:
        is_sitter = [seat == standing.barrel_seat for seat in range(standing.players)]
        counts = [standing.scores, standing.bolts, standing.falls, standing.concessions]
        scores, bolts, falls, concessions = np.array(counts, np.int32)[..., None].repeat(count, axis=2)
        conceded, sits = np.array([standing.conceded, is_sitter])[..., None].repeat(count, axis=2)
        failed = np.full(count, standing.barrel.failed if standing.barrel else 0, np.int32)
        has_won, is_over = np.zeros_like(sits), np.zeros(count, bool)
        return cls(scores, bolts, falls, concessions, conceded, sits, has_won, failed, is_over, standing.deal)


def settle(before: Standing, conventions: Conventions, endings: Endings) -> Standings:
    rules, declarer = conventions.rules, endings.seats[0]
    after = Standings.repeating(before, len(endings.contract))
    points = endings.points[0]
    if conventions.round_declarer and declarer != before.barrel_seat:
        points = _rounded(points, conventions)
    is_made = (points >= endings.contract) & (endings.ended_by is Verb.PLAY)
    _score_the_deal(after, before, conventions, endings, is_made)

    after.is_over = (after.scores.min(axis=0) <= rules.losing_score) | (before.deal >= rules.last_deal)
    if rules.has_barrel:
        _settle_the_barrel(after, before, conventions, endings, is_made)
    else:
        after.is_over |= after.scores.max(axis=0) >= rules.winning_score
    after.has_won[declarer] = after.scores[declarer] >= rules.winning_score
    after.deal += 1
    return after


def _score_the_deal(
    after: Standings, before: Standing, conventions: Conventions, endings: Endings, is_made: Flags
) -> None:
    seats, declarer, rules = list(endings.seats), endings.seats[0], conventions.rules
    scoring = ~after.on_barrel & ~stands_still(endings.contract, declarer == before.barrel_seat, conventions)
    is_conceded = endings.ended_by is Verb.CONCEDE
    is_free = (
        is_conceded and (rules.has_bomb or conventions.free_concession) and not before.conceded[declarer]
    )
    gains = _deal_points(before, conventions, endings, is_made, is_free=is_free)
    after.scores += gains * scoring * (2 if before.is_golden(conventions) else 1)
    after.conceded[declarer] |= is_free

    bolted = np.zeros_like(after.on_barrel)
    if endings.ended_by is Verb.PLAY:
        bolted[seats] = endings.tricks[: len(seats)] == 0
        if conventions.bolts_in_a_row:
            after.bolts[seats] *= bolted[seats] | ~scoring[seats]
    elif is_conceded and not rules.has_bomb:
        bolted[declarer] = not (conventions.concession_penalty or is_free)
        if conventions.third_concession:
            is_third = _strike(after.concessions[declarer], scoring[declarer], rules.strikes)
            after.scores[declarer] -= rules.penalty * is_third
    if conventions.bolts:
        after.scores -= rules.penalty * _strike(after.bolts, bolted & scoring, rules.strikes)
    if rules.dump_truck:
        after.scores[scoring & (abs(after.scores) == rules.dump_truck)] = 0


def _deal_points(
    before: Standing, conventions: Conventions, endings: Endings, is_made: Flags, *, is_free: bool
) -> Ints:
    seats, declarer, contract = list(endings.seats), endings.seats[0], endings.contract
    rules, gains = conventions.rules, np.zeros((before.players, len(contract)), np.int32)
    if before.resting is not None:
        gains[before.resting] = _rounded(np.asarray(endings.talon), conventions)
    if endings.ended_by is Verb.PLAY:
        gains[seats] = _rounded(endings.points[: len(seats)], conventions)
        gains[declarer] = np.where(is_made, contract, -contract) * (1 + endings.is_dark)
    elif rules.has_bomb:
        gains[:] = 0 if is_free else rules.bomb_share(before.players)
        gains[declarer] = 0
    else:
        gains[seats] = rules.flat_concession or -(-contract // 10) * 5
        gains[declarer] = -contract * (conventions.concession_penalty and not is_free)
    for seat, score in enumerate(before.scores):
        if seat != declarer and rules.is_locked(score):
            gains[seat] = 0
    return gains


def _settle_the_barrel(
    after: Standings, before: Standing, conventions: Conventions, endings: Endings, is_made: Flags
) -> None:
    rules, declarer, sitter = conventions.rules, endings.seats[0], before.barrel_seat
    has_won = is_made & (declarer == sitter) & (endings.contract >= rules.barrel_contract)
    after.is_over |= has_won
    every_deal = conventions.barrel_every_deal or rules.has_open_barrel
    is_bombed = endings.ended_by is Verb.CONCEDE and rules.has_bomb
    if sitter is not None and not is_bombed:
        after.failed += declarer == sitter or (every_deal and sitter != before.resting)
    if rules.has_open_barrel and declarer == sitter:
        fallen = np.minimum(rules.barrel - endings.contract, rules.below_barrel)
        np.copyto(after.scores[declarer], fallen, where=~is_made)
        _count_falls(after, after.on_barrel & ~is_made & ~after.is_over, conventions)
        after.on_barrel &= is_made
    np.minimum(after.scores, rules.barrel, out=after.scores)
    if (after.scores == rules.barrel).any():
        _arrivals_and_falls(after, conventions)
    after.scores[declarer] += endings.contract * has_won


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
    _count_falls(after, falling, conventions)


def _count_falls(after: Standings, falling: Flags, conventions: Conventions) -> None:
    if conventions.three_falls:
        after.scores[_strike(after.falls, falling, conventions.rules.strikes)] = 0


def _strike(counts: Ints, struck: Flags, strikes: int) -> Flags:
    """Count a strike, and tell where it was the third."""
    counts += struck
    is_third: Flags = counts == strikes
    counts[is_third] = 0
    return is_third


def _rounded(points: Ints, conventions: Conventions) -> Ints:
    step = conventions.rules.rounding
    return (points + step // 2) // step * step
