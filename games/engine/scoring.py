"""Scoring a deal: small steps in the rule book's order, each leaving a line that says why."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from .conventions import Conventions
from .moves import Verb
from .rules import WINNING_SCORE
from .standing import Barrel, Standing


class DealResult(NamedTuple):
    """All that scoring needs to know of a deal, whether it was played here or with real cards.

    `points` are each seat's exact ones, marriages included. A resting dealer's are the talon's.
    """

    declarer: int
    contract: int
    points: tuple[int, ...]
    no_trick: frozenset[int] = frozenset()
    ended_by: Verb = Verb.PLAY
    is_dark: bool = False
    # Only for the sheet: who won the cards that lay aside, and who led a marriage quietly.
    took_aside: int | None = None
    led_quietly: frozenset[int] = frozenset()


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
    LOCKED = auto()
    FREE_CONCESSION = auto()
    BOMB = auto()
    FIRST_BOMB = auto()
    BOMB_SHARE = auto()
    CONTRACT_TOO_SMALL = auto()
    BARREL_LOST = auto()
    CARDS_ASIDE = auto()
    QUIET_LEAD = auto()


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
    THOUSAND = auto()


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

    @property
    def winner(self) -> int | None:
        """A declarer who has reached 1000, and so is placed first whatever the others have."""
        return self.declarer if self.standing.scores[self.declarer] >= WINNING_SCORE else None

    def lines_of(self, seat: int) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if line.seat == seat)

    def change_of(self, seat: int) -> int:
        return sum(line.change for line in self.lines_of(seat))


def score(result: DealResult, before: Standing, conventions: Conventions) -> Outcome:
    """Score a deal that was played out, conceded or forfeited."""
    pad = _Pad(result, before, conventions)
    for step in (
        _deal_points,
        _notes,
        _doubling,
        _bolts,
        _concession_penalties,
        _dump_truck,
        _barrel_attempt,
    ):
        step(pad)
    ending = _ending(pad)
    _open_barrel_fall(pad, counts=not ending)
    if pad.rules.has_barrel:
        (_cap_scores if ending else _barrel_arrivals_and_falls)(pad)
    return pad.outcome(ending)


class _Pad:
    """The scorer's working copy of the standing."""

    def __init__(self, result: DealResult, before: Standing, conventions: Conventions) -> None:
        self.result, self.before = result, before
        self.conventions, self.rules = conventions, conventions.rules
        self.seats = range(before.players)
        self.scores = list(before.scores)
        self.bolts = list(before.bolts)
        self.falls = list(before.falls)
        self.concessions = list(before.concessions)
        self.has_conceded = list(before.conceded)
        self.barrel = before.barrel
        self.lines: list[Line] = []

        self.played = result.ended_by is Verb.PLAY
        self.conceded = result.ended_by is Verb.CONCEDE
        self.on_barrel = result.declarer == before.barrel_seat
        self.made = self.played and self._declarers_points() >= result.contract
        self.bombed = self.conceded and self.rules.has_bomb
        has_free_one = self.rules.has_bomb or conventions.free_concession
        self.is_free = self.conceded and has_free_one and not before.conceded[result.declarer]
        self.barrel_won = self.made and self.on_barrel and result.contract >= self.rules.barrel_contract
        self.open_barrel_lost = self.rules.has_open_barrel and self.on_barrel and not self.made
        # The seats that score as usual: neither on the barrel nor standing still.
        standstill = self.rules.stands_still(result.contract, on_barrel=self.on_barrel)
        self.scoring = [] if standstill else [seat for seat in self.seats if seat != before.barrel_seat]

    def _declarers_points(self) -> int:
        points = self.result.points[self.result.declarer]
        rounds = self.conventions.round_declarer and not self.on_barrel
        return self.rules.rounded(points) if rounds else points

    def write(self, seat: int, reason: Reason, change: int = 0, *, strike: int = 0) -> None:
        self.scores[seat] += change
        self.lines.append(Line(seat, reason, change, strike))

    def move_to(self, seat: int, reason: Reason, score: int) -> None:
        self.write(seat, reason, score - self.scores[seat])

    def strike(self, counts: list[int], seat: int) -> bool:
        """Count one more. True for the third, after which the count starts again."""
        counts[seat] = (counts[seat] + 1) % self.rules.strikes
        return counts[seat] == 0

    def outcome(self, ending: Ending | None) -> Outcome:
        before, result = self.before, self.result
        return Outcome(
            number=before.deal,
            declarer=result.declarer,
            contract=result.contract,
            ended_by=result.ended_by,
            made=self.made,
            points=result.points,
            lines=tuple(self.lines),
            ending=ending,
            standing=Standing(
                scores=tuple(self.scores),
                bolts=tuple(self.bolts),
                falls=tuple(self.falls),
                concessions=tuple(self.concessions),
                conceded=tuple(self.has_conceded),
                barrel=None if ending else self.barrel,
                deal=before.deal + 1,
                hundred=(before.hundred + 1) % before.players,
            ),
        )


def _deal_points(pad: _Pad) -> None:
    for seat in pad.seats:
        if seat == pad.result.declarer:
            _declarer_points(pad, seat)
        elif seat not in pad.scoring:
            pad.write(seat, Reason.ON_BARREL if seat == pad.before.barrel_seat else Reason.STANDING_STILL)
        elif pad.bombed and pad.is_free:
            pad.write(seat, Reason.FIRST_BOMB)
        elif pad.rules.is_locked(pad.before.scores[seat]):
            pad.write(seat, Reason.LOCKED)
        elif pad.bombed:
            pad.write(seat, Reason.BOMB_SHARE, pad.rules.bomb_share(pad.before.players))
        elif seat == pad.before.resting:
            _rounded_points(pad, seat, Reason.TALON)
        elif pad.conceded:
            pad.write(seat, Reason.CONCESSION_SHARE, pad.rules.concession_share(pad.result.contract))
        else:
            _rounded_points(pad, seat, Reason.POINTS)


def _declarer_points(pad: _Pad, seat: int) -> None:
    if pad.made and pad.on_barrel and not pad.barrel_won:
        pad.write(seat, Reason.CONTRACT_TOO_SMALL)
    elif pad.made:
        pad.write(seat, Reason.CONTRACT_MADE, pad.result.contract)
    elif pad.bombed:
        pad.write(seat, Reason.BOMB)
    elif pad.is_free:
        pad.write(seat, Reason.FREE_CONCESSION)
    elif pad.conceded:
        pad.write(seat, Reason.CONCEDED, -pad.result.contract if pad.conventions.concession_penalty else 0)
    elif not pad.on_barrel:
        pad.write(seat, Reason.CONTRACT_FAILED, -pad.result.contract)


def _rounded_points(pad: _Pad, seat: int, reason: Reason) -> None:
    points = pad.result.points[seat]
    pad.write(seat, reason, points)
    if difference := pad.rules.rounded(points) - points:
        pad.write(seat, Reason.ROUNDING, difference)


def _notes(pad: _Pad) -> None:
    if pad.result.took_aside is not None:
        pad.write(pad.result.took_aside, Reason.CARDS_ASIDE)
    for seat in sorted(pad.result.led_quietly):
        pad.write(seat, Reason.QUIET_LEAD)


def _doubling(pad: _Pad) -> None:
    for seat in pad.scoring:
        deal_points = pad.scores[seat] - pad.before.scores[seat]
        if deal_points and pad.before.is_golden(pad.conventions):
            pad.write(seat, Reason.GOLDEN, deal_points)
        elif pad.result.is_dark and seat == pad.result.declarer:
            pad.write(seat, Reason.DARK, deal_points)


def _bolts(pad: _Pad) -> None:
    if not pad.played:
        return
    for seat in pad.scoring:
        if seat == pad.before.resting:
            continue
        if seat in pad.result.no_trick:
            _give_bolt(pad, seat)
        elif pad.conventions.bolts_in_a_row and pad.bolts[seat]:
            pad.bolts[seat] = 0
            pad.write(seat, Reason.BOLTS_CLEARED)


def _give_bolt(pad: _Pad, seat: int) -> None:
    if not pad.conventions.bolts:
        return
    if pad.strike(pad.bolts, seat):
        pad.write(seat, Reason.THIRD_BOLT, -pad.rules.penalty, strike=pad.rules.strikes)
    else:
        pad.write(seat, Reason.BOLT, strike=pad.bolts[seat])


def _concession_penalties(pad: _Pad) -> None:
    conceder = pad.result.declarer
    if pad.is_free:
        pad.has_conceded[conceder] = True
    if not pad.conceded or pad.bombed:
        return
    if not (pad.conventions.concession_penalty or pad.is_free):
        _give_bolt(pad, conceder)
    if pad.conventions.third_concession and pad.strike(pad.concessions, conceder):
        pad.write(conceder, Reason.THIRD_CONCESSION, -pad.rules.penalty)


def _dump_truck(pad: _Pad) -> None:
    for seat in pad.scoring:
        if abs(pad.scores[seat]) == pad.rules.dump_truck:
            pad.move_to(seat, Reason.DUMP_TRUCK, 0)


def _barrel_attempt(pad: _Pad) -> None:
    if not pad.barrel or pad.barrel_won or pad.open_barrel_lost or pad.bombed:
        return
    seat, every_deal = pad.barrel.seat, pad.conventions.barrel_every_deal or pad.rules.has_open_barrel
    if seat == pad.result.declarer or (every_deal and seat != pad.before.resting):
        pad.barrel = Barrel(seat, pad.barrel.failed + 1)
        pad.write(seat, Reason.BARREL_ATTEMPT, strike=pad.barrel.failed)


def _ending(pad: _Pad) -> Ending | None:
    if pad.barrel_won:
        return Ending.BARREL
    if not pad.rules.has_barrel and max(pad.scores) >= pad.rules.winning_score:
        return Ending.THOUSAND
    if min(pad.scores) <= pad.rules.losing_score:
        return Ending.BUST
    return Ending.LAST_DEAL if pad.before.deal >= pad.rules.last_deal else None


def _open_barrel_fall(pad: _Pad, *, counts: bool) -> None:
    """It costs in the game's last deal too, but is not counted there."""
    if pad.open_barrel_lost:
        seat, rules = pad.result.declarer, pad.rules
        pad.move_to(seat, Reason.BARREL_LOST, min(rules.barrel - pad.result.contract, rules.below_barrel))
        pad.barrel = None
        if counts:
            _count_fall(pad, seat)


def _cap_scores(pad: _Pad) -> None:
    for seat in pad.scoring:
        if pad.scores[seat] > pad.rules.barrel:
            pad.move_to(seat, Reason.CAPPED, pad.rules.barrel)


def _barrel_arrivals_and_falls(pad: _Pad) -> None:
    arrivals = [seat for seat in pad.scoring if pad.scores[seat] >= pad.rules.barrel]
    if pad.barrel and (arrivals or pad.barrel.failed == pad.rules.strikes):
        _fall(pad, pad.barrel.seat, Reason.BARREL_TAKEN if arrivals else Reason.BARREL_EXHAUSTED)
        pad.barrel = None
    for seat in arrivals:
        if len(arrivals) == 1:
            pad.move_to(seat, Reason.BARREL_REACHED, pad.rules.barrel)
            pad.barrel = Barrel(seat)
        else:
            _fall(pad, seat, Reason.BARREL_CROWDED)


def _fall(pad: _Pad, seat: int, reason: Reason) -> None:
    pad.move_to(seat, reason, pad.rules.below_barrel)
    _count_fall(pad, seat)


def _count_fall(pad: _Pad, seat: int) -> None:
    if pad.conventions.three_falls and pad.strike(pad.falls, seat):
        pad.move_to(seat, Reason.THIRD_FALL, 0)
