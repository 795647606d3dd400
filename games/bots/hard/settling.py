"""A fast copy of the scoring. tests/bots/hard/test_settling.py holds it to the engine."""

from typing import NamedTuple

from games.engine import Barrel, Conventions, Standing, Verb
from games.engine.auction import BARREL_BID, STEP
from games.engine.scoring import BELOW_BARREL, DUMP_TRUCK, FLAT_CONCESSION, PENALTY
from games.engine.standing import BARREL, LOSING_SCORE, STRIKES

from .playout import TRICK, Tallies


class Terms(NamedTuple):
    """What is played for. `seats` go by role, and `talon` is what a resting dealer scores."""

    seats: tuple[int, ...]
    contract: int
    is_dark: bool = False
    talon: int = 0


class Settled(NamedTuple):
    standing: Standing
    is_over: bool


def points_needed(terms: Terms, standing: Standing, conventions: Conventions) -> int:
    """The fewest exact points that make the contract."""
    if not conventions.round_declarer or terms.seats[0] == standing.barrel_seat:
        return terms.contract
    step = conventions.rounding
    return _round_up(terms.contract, step) - step // 2


def settle(
    before: Standing, conventions: Conventions, terms: Terms, ended_by: Verb, tallies: Tallies
) -> Settled:
    """The standing after a deal that was played out with these tallies, conceded or forfeited."""
    declarer, sitter, barrel = terms.seats[0], before.barrel_seat, before.barrel
    scores, bolts, concessions = list(before.scores), list(before.bolts), list(before.concessions)
    made = ended_by is Verb.PLAY and tallies[0] % TRICK >= points_needed(terms, before, conventions)
    factor = 2 if before.is_golden(conventions) else 1

    if terms.contract != BARREL_BID:
        for seat, points, took_a_trick in _deal_points(before, conventions, terms, ended_by, tallies, made):
            if seat == sitter:
                continue
            scores[seat] += points * factor
            if took_a_trick is False:
                scores[seat] -= PENALTY * _strike(bolts, seat)
            elif took_a_trick and conventions.bolts_in_a_row:
                bolts[seat] = 0
            if seat == declarer and ended_by is Verb.CONCEDE and conventions.third_concession:
                scores[seat] -= PENALTY * _strike(concessions, seat)
            if conventions.dump_truck and abs(scores[seat]) == DUMP_TRUCK:
                scores[seat] = 0

    won = made and declarer == sitter
    if barrel and (declarer == sitter or (conventions.barrel_every_deal and sitter != before.resting)):
        barrel = Barrel(barrel.seat, barrel.failed + 1)
    falls = list(before.falls)
    is_over = won or min(scores) <= LOSING_SCORE or before.deal >= conventions.last_deal
    if is_over:
        scores, barrel = [min(score, BARREL) for score in scores], None
        scores[declarer] += terms.contract * won
    elif max(scores) >= BARREL:
        barrel = _arrivals_and_falls(scores, falls, barrel, conventions)
    after = Standing(
        scores=tuple(scores),
        bolts=tuple(bolts),
        falls=tuple(falls),
        concessions=tuple(concessions),
        barrel=barrel,
        deal=before.deal + 1,
        hundred=(before.hundred + 1) % len(scores),
    )
    return Settled(after, is_over)


def _deal_points(
    before: Standing, conventions: Conventions, terms: Terms, ended_by: Verb, tallies: Tallies, made: bool
) -> list[tuple[int, int, bool | None]]:
    """Each seat, its points, and whether it took a trick: False earns a bolt, and None leaves bolts alone."""
    declarer, *defenders = terms.seats
    lines: list[tuple[int, int, bool | None]]
    if ended_by is Verb.PLAY:
        stake = terms.contract * (2 if terms.is_dark else 1)
        lines = [(declarer, stake if made else -stake, tallies[0] >= TRICK)]
        for seat, tally in zip(defenders, tallies[1:], strict=True):
            lines.append((seat, conventions.rounded(tally % TRICK), tally >= TRICK))
    else:
        share = FLAT_CONCESSION if conventions.flat_concession else _round_up(terms.contract, 2 * STEP) // 2
        lines = [
            (declarer, -terms.contract, None) if conventions.concession_penalty else (declarer, 0, False)
        ]
        lines += [(seat, share, None) for seat in defenders]
    if (resting := before.resting) is not None:
        lines.append((resting, conventions.rounded(terms.talon), None))
    return lines


def _arrivals_and_falls(
    scores: list[int], falls: list[int], barrel: Barrel | None, conventions: Conventions
) -> Barrel | None:
    arrivals = [seat for seat, score in enumerate(scores) if score >= BARREL]
    fallen = []
    if barrel:
        arrivals.remove(barrel.seat)
        if arrivals or barrel.failed == STRIKES:
            fallen, barrel = [barrel.seat], None
    if len(arrivals) == 1:
        barrel = Barrel(arrivals.pop())
        scores[barrel.seat] = BARREL
    for seat in fallen + arrivals:
        scores[seat] = 0 if conventions.three_falls and _strike(falls, seat) else BELOW_BARREL
    return barrel


def _strike(counts: list[int], seat: int) -> bool:
    counts[seat] = (counts[seat] + 1) % STRIKES
    return counts[seat] == 0


def _round_up(points: int, step: int) -> int:
    return -(-points // step) * step
