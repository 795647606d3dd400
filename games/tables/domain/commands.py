"""All that can be asked of a table."""

from dataclasses import dataclass
from enum import Enum, auto

from games.bots import Level


@dataclass(frozen=True, slots=True)
class Sit:
    user_id: int
    username: str
    word: str = ""
    # By default, the first open seat.
    number: int | None = None
    # False for somebody who is seated by the portal, and has yet to open the table.
    has_arrived: bool = True
    # The first deal waits until such a person's page says that they are looking at it.
    in_browser: bool = False


@dataclass(frozen=True, slots=True)
class Invite:
    user_id: int | None
    invitee_id: int
    username: str
    # By default, the first open seat.
    number: int | None = None
    is_rematch: bool = False


@dataclass(frozen=True, slots=True)
class Decline:
    user_id: int | None
    # For a block, a ban or a deleted account, of which nobody is told.
    is_silent: bool = False


@dataclass(frozen=True, slots=True)
class StopWaitingFor:
    """Free the seat of somebody who is invited or called. By name, since the seat may have changed hands."""

    user_id: int | None
    username: str


@dataclass(frozen=True, slots=True)
class SayReady:
    user_id: int | None


@dataclass(frozen=True, slots=True)
class FillWithComputers:
    user_id: int | None
    level: Level


@dataclass(frozen=True, slots=True)
class Start:
    """Begin at a table whose seats were filled as it was made."""


@dataclass(frozen=True, slots=True)
class Leave:
    user_id: int | None


@dataclass(frozen=True, slots=True)
class HandOver:
    """A guest has logged in to an account, which takes over as host and, if it may, their seat."""

    guest_id: int
    user_id: int
    username: str
    may_take_seat: bool


@dataclass(frozen=True, slots=True)
class MakeMove:
    user_id: int | None
    seq: int
    move: str
    # Otherwise a program sent it, through the API.
    in_browser: bool = False


@dataclass(frozen=True, slots=True)
class Finish:
    """The rest of the tricks are mine."""

    user_id: int | None
    seq: int
    in_browser: bool = False


@dataclass(frozen=True, slots=True)
class Premove:
    """It names the position's `meaning` and no `seq`, as the others may move meanwhile."""

    user_id: int | None
    meaning: str
    # Empty to take the premove back.
    move: str


@dataclass(frozen=True, slots=True)
class ComeBack:
    user_id: int | None


@dataclass(frozen=True, slots=True)
class HidePage:
    user_id: int | None


@dataclass(frozen=True, slots=True)
class SkipPause:
    user_id: int | None
    seq: int
    seed: int = 0


@dataclass(frozen=True, slots=True)
class Prefer:
    user_id: int
    speed: str
    plays_forced_cards: bool | None


@dataclass(frozen=True, slots=True)
class Pause:
    user_id: int | None


class GoOn(Enum):
    """Whom a person is ready to play without. Only a friendly table goes on without anybody."""

    WITH_EVERYONE = auto()
    WITHOUT_THE_AWAY = auto()
    WITHOUT_OTHERS = auto()


@dataclass(frozen=True, slots=True)
class Resume:
    user_id: int | None
    go_on: GoOn = GoOn.WITH_EVERYONE


@dataclass(frozen=True, slots=True)
class TakeHint:
    user_id: int | None
    seq: int


@dataclass(frozen=True, slots=True)
class Tick:
    """Do what is due, if `seq` still holds. It may come twice, late or early."""

    seq: int
    # For an easy computer player's choice.
    seed: int = 0
    # What the hard one on turn has chosen.
    bot_move: str = ""


@dataclass(frozen=True, slots=True)
class EndAfterThisDeal:
    """Lower the deal limit to the deal in play or, between deals, to the next."""


@dataclass(frozen=True, slots=True)
class Unseal:
    """No other table plays these cards any more."""


@dataclass(frozen=True, slots=True)
class CallOff:
    """The game counts for nobody, and the stakes go back."""


@dataclass(frozen=True, slots=True)
class AfterRestore:
    """The table has come back from a backup, so its players may have seen the cards to come."""


@dataclass(frozen=True, slots=True)
class GiveTime:
    """A web process that serves the table is in trouble."""


Command = (
    Sit
    | Invite
    | Decline
    | StopWaitingFor
    | SayReady
    | FillWithComputers
    | Start
    | Leave
    | HandOver
    | MakeMove
    | Finish
    | Premove
    | ComeBack
    | HidePage
    | SkipPause
    | Prefer
    | Pause
    | Resume
    | TakeHint
    | Tick
    | GiveTime
    | EndAfterThisDeal
    | Unseal
    | CallOff
    | AfterRestore
)
