"""Scoring a deal: small steps in the rule book's order, each leaving a line that says why."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto
from math import ceil
from typing import NamedTuple

from .auction import BARREL_BID, STEP
from .deal import Deal
from .marriages import marriages_in
from .moves import Verb
from .standing import BARREL, LOSING_SCORE, STRIKES, Barrel, Standing
from .tricks import points_of

PENALTY = 120
FLAT_CONCESSION = 60
DUMP_TRUCK = 555
BELOW_BARREL = BARREL - PENALTY


class Reason(StrEnum):
    """Why a score changed, or why it did not."""

    CONTRACT_MADE = auto()
    CONTRACT_FAILED = auto()
    POINTS = auto()
    TALON = auto()
    ROUNDING = auto()
    CONCEDED = auto()
    CONCESSION_SHARE = auto()
    GOLDEN = auto()
    DARK = auto()
    STANDING_STILL = auto()
    BOLT = auto()
    THIRD_BOLT = auto()
    BOLTS_CLEARED = auto()
    THIRD_CONCESSION = auto()
    DUMP_TRUCK = auto()
    ON_BARREL = auto()
    BARREL_ATTEMPT = auto()
    BARREL_REACHED = auto()
    BARREL_EXHAUSTED = auto()
    BARREL_TAKEN = auto()
    BARREL_CROWDED = auto()
    THIRD_FALL = auto()
    CAPPED = auto()


class Line(NamedTuple):
    """One entry on the scoresheet. `strike` is which bolt, or which barrel attempt, this was."""

    seat: int
    reason: Reason
    change: int = 0
    strike: int = 0


class Ending(StrEnum):
    BARREL = auto()
    BUST = auto()
    LAST_DEAL = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    """A scored deal: each seat's exact points, the lines, and where the game then stands."""

    number: int
    declarer: int
    contract: int
    ended_by: Verb
    made: bool
    points: tuple[int, ...]
    lines: tuple[Line, ...]
    standing: Standing
    ending: Ending | None

    def lines_of(self, seat: int) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if line.seat == seat)

    def change_of(self, seat: int) -> int:
        return sum(line.change for line in self.lines_of(seat))


def score(deal: Deal) -> Outcome:
    """Score a deal that was played out, conceded or forfeited."""
    pad = _Pad(deal)
    for step in (_deal_points, _doubling, _bolts, _concession_penalties, _dump_truck, _barrel_attempt):
        step(pad)
    ending = _ending(pad)
    if ending:
        _cap_scores(pad)
    else:
        _barrel_arrivals_and_falls(pad)
    return pad.outcome(ending)


class _Pad:
    """The scorer's working copy of the standing."""

    def __init__(self, deal: Deal) -> None:
        before = deal.standing
        self.deal = deal
        self.conventions = deal.conventions
        self.seats = range(before.players)
        self.scores = list(before.scores)
        self.bolts = list(before.bolts)
        self.falls = list(before.falls)
        self.concessions = list(before.concessions)
        self.barrel = before.barrel
        self.lines: list[Line] = []

        self.contract = deal.contract or deal.auction.bid
        self.played = deal.ended_by is Verb.PLAY
        self.conceded = deal.ended_by is Verb.CONCEDE
        self.points = tuple(self._points(seat) for seat in self.seats)
        self.made = self.played and self._declarers_points() >= self.contract
        self.barrel_won = self.made and deal.declarer_on_barrel
        # The seats that score as usual: neither on the barrel nor standing still.
        standstill = self.contract == BARREL_BID
        self.scoring = [] if standstill else [seat for seat in self.seats if seat != before.barrel_seat]

    def _points(self, seat: int) -> int:
        if seat != self.deal.standing.resting:
            return points_of(seat, self.deal.tricks)
        talon = self.deal.talon
        return talon.points + sum(marriage.points for marriage in marriages_in(talon, self.conventions))

    def _declarers_points(self) -> int:
        points = self.points[self.deal.declarer]
        rounds = self.conventions.round_declarer and not self.deal.declarer_on_barrel
        return self.conventions.rounded(points) if rounds else points

    def write(self, seat: int, reason: Reason, change: int = 0, *, strike: int = 0) -> None:
        self.scores[seat] += change
        self.lines.append(Line(seat, reason, change, strike))

    def move_to(self, seat: int, reason: Reason, score: int) -> None:
        self.write(seat, reason, score - self.scores[seat])

    def outcome(self, ending: Ending | None) -> Outcome:
        before = self.deal.standing
        return Outcome(
            number=before.deal,
            declarer=self.deal.declarer,
            contract=self.contract,
            ended_by=self.deal.history[-1].move.verb,
            made=self.made,
            points=self.points,
            lines=tuple(self.lines),
            ending=ending,
            standing=Standing(
                scores=tuple(self.scores),
                bolts=tuple(self.bolts),
                falls=tuple(self.falls),
                concessions=tuple(self.concessions),
                barrel=None if ending else self.barrel,
                deal=before.deal + 1,
                hundred=(before.hundred + 1) % before.players,
            ),
        )


def _strike(counts: list[int], seat: int) -> bool:
    """Count one more. True for the third, after which the count starts again."""
    counts[seat] = (counts[seat] + 1) % STRIKES
    return counts[seat] == 0


def _deal_points(pad: _Pad) -> None:
    deal = pad.deal
    for seat in pad.seats:
        if seat == deal.declarer:
            _declarer_points(pad, seat)
        elif seat not in pad.scoring:
            pad.write(seat, Reason.ON_BARREL if seat == deal.standing.barrel_seat else Reason.STANDING_STILL)
        elif seat == deal.standing.resting:
            _rounded_points(pad, seat, Reason.TALON)
        elif pad.conceded:
            half = ceil(pad.contract / 2 / STEP) * STEP
            pad.write(
                seat, Reason.CONCESSION_SHARE, FLAT_CONCESSION if pad.conventions.flat_concession else half
            )
        else:
            _rounded_points(pad, seat, Reason.POINTS)


def _declarer_points(pad: _Pad, seat: int) -> None:
    if pad.made:
        pad.write(seat, Reason.CONTRACT_MADE, pad.contract)
    elif pad.conceded:
        pad.write(seat, Reason.CONCEDED, -pad.contract if pad.conventions.concession_penalty else 0)
    elif not pad.deal.declarer_on_barrel:
        pad.write(seat, Reason.CONTRACT_FAILED, -pad.contract)


def _rounded_points(pad: _Pad, seat: int, reason: Reason) -> None:
    points = pad.points[seat]
    pad.write(seat, reason, points)
    if difference := pad.conventions.rounded(points) - points:
        pad.write(seat, Reason.ROUNDING, difference)


def _doubling(pad: _Pad) -> None:
    before = pad.deal.standing
    for seat in pad.scoring:
        deal_points = pad.scores[seat] - before.scores[seat]
        if deal_points and before.is_golden(pad.conventions):
            pad.write(seat, Reason.GOLDEN, deal_points)
        elif pad.deal.is_dark and seat == pad.deal.declarer:
            pad.write(seat, Reason.DARK, deal_points)


def _bolts(pad: _Pad) -> None:
    if not pad.played:
        return
    took_a_trick = {trick.winner for trick in pad.deal.tricks}
    for seat in pad.scoring:
        if seat not in took_a_trick and seat != pad.deal.standing.resting:
            _give_bolt(pad, seat)
        elif seat in took_a_trick and pad.conventions.bolts_in_a_row and pad.bolts[seat]:
            pad.bolts[seat] = 0
            pad.write(seat, Reason.BOLTS_CLEARED)


def _give_bolt(pad: _Pad, seat: int) -> None:
    if _strike(pad.bolts, seat):
        pad.write(seat, Reason.THIRD_BOLT, -PENALTY, strike=STRIKES)
    else:
        pad.write(seat, Reason.BOLT, strike=pad.bolts[seat])


def _concession_penalties(pad: _Pad) -> None:
    conceder = pad.deal.declarer
    if pad.conceded and not pad.conventions.concession_penalty:
        _give_bolt(pad, conceder)
    if pad.conceded and pad.conventions.third_concession and _strike(pad.concessions, conceder):
        pad.write(conceder, Reason.THIRD_CONCESSION, -PENALTY)


def _dump_truck(pad: _Pad) -> None:
    for seat in pad.scoring:
        if pad.conventions.dump_truck and abs(pad.scores[seat]) == DUMP_TRUCK:
            pad.move_to(seat, Reason.DUMP_TRUCK, 0)


def _barrel_attempt(pad: _Pad) -> None:
    if not pad.barrel or pad.barrel_won:
        return
    seat = pad.barrel.seat
    if seat == pad.deal.declarer or (pad.conventions.barrel_every_deal and seat != pad.deal.standing.resting):
        pad.barrel = Barrel(seat, pad.barrel.failed + 1)
        pad.write(seat, Reason.BARREL_ATTEMPT, strike=pad.barrel.failed)


def _ending(pad: _Pad) -> Ending | None:
    if pad.barrel_won:
        return Ending.BARREL
    if min(pad.scores) <= LOSING_SCORE:
        return Ending.BUST
    return Ending.LAST_DEAL if pad.deal.standing.deal >= pad.conventions.last_deal else None


def _cap_scores(pad: _Pad) -> None:
    for seat in pad.scoring:
        if pad.scores[seat] > BARREL:
            pad.move_to(seat, Reason.CAPPED, BARREL)


def _barrel_arrivals_and_falls(pad: _Pad) -> None:
    arrivals = [seat for seat in pad.scoring if pad.scores[seat] >= BARREL]
    if pad.barrel and (arrivals or pad.barrel.failed == STRIKES):
        _fall(pad, pad.barrel.seat, Reason.BARREL_TAKEN if arrivals else Reason.BARREL_EXHAUSTED)
        pad.barrel = None
    for seat in arrivals:
        if len(arrivals) == 1:
            pad.move_to(seat, Reason.BARREL_REACHED, BARREL)
            pad.barrel = Barrel(seat)
        else:
            _fall(pad, seat, Reason.BARREL_CROWDED)


def _fall(pad: _Pad, seat: int, reason: Reason) -> None:
    pad.move_to(seat, reason, BELOW_BARREL)
    if pad.conventions.three_falls and _strike(pad.falls, seat):
        pad.move_to(seat, Reason.THIRD_FALL, 0)
