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
    # Otherwise the others stopped waiting for them.
    is_willing: bool


@dataclass(frozen=True, slots=True)
class Invited(TableEvent):
    seat: SeatState
    inviter_id: int | None
    is_rematch: bool


@dataclass(frozen=True, slots=True)
class InvitationEnded(TableEvent):
    """`seat` is as it was. If it was neither accepted nor declined, it was withdrawn or it expired."""

    seat: SeatState
    is_accepted: bool = False
    is_declined: bool = False


@dataclass(frozen=True, slots=True)
class Called(TableEvent):
    """The table is full, and its first deal waits for this seat."""

    seat: SeatState


class GameStarted(TableEvent):
    pass


class TurnStarted(TableEvent):
    """A seat has come on turn, after a deal or a move."""


class WaitChanged(TableEvent):
    """The pause before the server's move was cut short, or has begun again."""


class Paused(TableEvent):
    pass


@dataclass(frozen=True, slots=True)
class ResumeAsked(TableEvent):
    seat: SeatState


@dataclass(frozen=True, slots=True)
class ResumeTakenBack(TableEvent):
    seat: SeatState


class Resumed(TableEvent):
    pass


class PresenceChanged(TableEvent):
    """Somebody arrived, went away, came back or left a game in play."""


@dataclass(frozen=True, slots=True)
class SeatLeft(TableEvent):
    """A person's part in a game is over. `reason` is a LeaveReason, unless they chose to go."""

    seat: SeatState
    reason: str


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
