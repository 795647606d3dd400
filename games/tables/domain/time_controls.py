"""How long a table waits for a person, and what it does then. No wait runs while the portal is down."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import ClassVar

from .clock import Clock

IDLE_LIMIT = timedelta(days=7)
# In a row, they pause a friendly slow game, and cost the seat in any other.
MISSED_MOVES_LIMIT = 3


class Timeout(Enum):
    STAND_IN = auto()
    ONE_MOVE = auto()
    LOSE_SEAT = auto()


@dataclass(frozen=True, slots=True)
class Live:
    """A time for each move, and then a bank for the whole game."""

    clock: Clock
    timeout: ClassVar = Timeout.STAND_IN

    def turn_ends(self, since: datetime) -> datetime | None:
        return since + self.clock.turn_time

    def deadline(self, since: datetime, bank: timedelta) -> datetime:
        return since + self.clock.turn_time + bank


@dataclass(frozen=True, slots=True)
class Slow:
    """Hours or days for each move. Nobody is expected at the table, so nobody is away."""

    clock: Clock
    timeout: ClassVar = Timeout.ONE_MOVE

    def turn_ends(self, since: datetime) -> datetime | None:
        return since + self.clock.turn_time

    def deadline(self, since: datetime, bank: timedelta) -> datetime:
        return since + self.clock.turn_time


@dataclass(frozen=True, slots=True)
class Untimed:
    """For a person alone with computers, who keeps nobody waiting."""

    timeout: ClassVar = Timeout.LOSE_SEAT

    def turn_ends(self, since: datetime) -> datetime | None:
        return None

    def deadline(self, since: datetime, bank: timedelta) -> datetime:
        return since + IDLE_LIMIT


TimeControl = Live | Slow | Untimed
