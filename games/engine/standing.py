"""Where a game stands between two deals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .conventions import Conventions
from .errors import InvalidStanding


@dataclass(frozen=True, slots=True)
class Barrel:
    seat: int
    failed: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    scores: tuple[int, ...]
    bolts: tuple[int, ...]
    falls: tuple[int, ...]
    concessions: tuple[int, ...]
    # Whether each seat has conceded before. It is noted only where a first concession is free.
    conceded: tuple[bool, ...] = ()
    barrel: Barrel | None = None
    deal: int = 1
    hundred: int = 0

    def __post_init__(self) -> None:
        if not self.conceded:
            object.__setattr__(self, "conceded", tuple(count > 0 for count in self.concessions))

    @classmethod
    def opening(cls, players: int) -> Standing:
        zeros = (0,) * players
        return cls(scores=zeros, bolts=zeros, falls=zeros, concessions=zeros)

    @property
    def players(self) -> int:
        return len(self.scores)

    @property
    def dealer(self) -> int:
        return (self.hundred - 1) % self.players

    @property
    def resting(self) -> int | None:
        """The seat that sits this deal out: the dealer, at a table of four."""
        return self.dealer if self.players == 4 else None

    @property
    def barrel_seat(self) -> int | None:
        return self.barrel.seat if self.barrel else None

    def after(self, seat: int) -> tuple[int, ...]:
        """The other seats that play this deal, clockwise from `seat`."""
        players, resting = self.players, self.resting
        return tuple(other for step in range(1, players) if (other := (seat + step) % players) != resting)

    def is_golden(self, conventions: Conventions) -> bool:
        return conventions.golden and self.deal <= self.players

    def check(self, conventions: Conventions) -> None:
        """Refuse a standing from which no game can go on."""
        seats, rules = range(self.players), conventions.rules
        if self.players not in (2, 3, 4):
            raise InvalidStanding("a game has 2, 3 or 4 players")
        for name in ("bolts", "falls", "concessions"):
            counts = getattr(self, name)
            if len(counts) != self.players or not all(0 <= count < rules.strikes for count in counts):
                raise InvalidStanding(f"{name} must hold a count from 0 to 2 for each player")
        if len(self.conceded) != self.players:
            raise InvalidStanding("conceded must hold true or false for each player")
        if any(self.bolts) and not conventions.bolts:
            raise InvalidStanding("a game without bolts starts with none")
        if self.barrel and not rules.has_barrel:
            raise InvalidStanding("a game with a lock has no barrel")
        if self.hundred not in seats:
            raise InvalidStanding(f"hundred must be a seat from 0 to {seats[-1]}")
        if not 1 <= self.deal <= rules.last_deal:
            raise InvalidStanding(f"deal must be from 1 to {rules.last_deal}, the last of the game")
        if self.barrel and (self.barrel.seat not in seats or not 0 <= self.barrel.failed < rules.strikes):
            raise InvalidStanding(f"the barrel needs a seat from 0 to {seats[-1]} and 0 to 2 failed attempts")
        for seat, score in enumerate(self.scores):
            if not rules.losing_score < score <= rules.highest_score:
                raise InvalidStanding(
                    f"seat {seat} must have {rules.losing_score + 1} to {rules.highest_score} before the end"
                )
            if rules.has_barrel and (score == rules.barrel) != (seat == self.barrel_seat):
                raise InvalidStanding(
                    f"seat {seat} must have {rules.barrel} exactly when it is on the barrel"
                )


def places_by(merits: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Places from 1, the greatest merit first. Equals share the better place."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)
