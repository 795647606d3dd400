"""What happens at a table. `portal/wiring.py` says who hears of it."""

from dataclasses import dataclass

from games.engine import Outcome

from .chat import Said
from .state import SeatState, TableState


@dataclass(frozen=True, slots=True)
class TableEvent:
    """Handlers get the `table` as it was stored, after the whole command."""

    table: TableState


class TableChanged(TableEvent):
    """It comes last with every change, whatever else does."""


class SeatTaken(TableEvent):
    pass


@dataclass(frozen=True, slots=True)
class SeatFreed(TableEvent):
    """Somebody got up before the game. `seat` is as it was."""

    seat: SeatState


class GameStarted(TableEvent):
    pass


class TurnStarted(TableEvent):
    """A seat has come on turn, after a deal or a move."""


class PresenceChanged(TableEvent):
    """Somebody arrived, went away, came back or left a game in play."""


@dataclass(frozen=True, slots=True)
class DealScored(TableEvent):
    outcome: Outcome
    # How many each seat declared.
    marriages: tuple[int, ...]


class MadeCasual(TableEvent):
    pass


class GameFinished(TableEvent):
    pass


class Unsealed(TableEvent):
    pass


class CalledOff(TableEvent):
    pass


@dataclass(frozen=True, slots=True)
class LineSaid:
    table_id: str
    line: Said
