from .append_only import RowIsFinal
from .mail import Email
from .moderation import MODERATE, Action, Block, Report
from .points import Account, Entry, Kind
from .preferences import Preferences, Speed
from .submissions import Submission
from .users import NAME_TAKEN, User

__all__ = [
    "MODERATE",
    "NAME_TAKEN",
    "Account",
    "Action",
    "Block",
    "Email",
    "Entry",
    "Kind",
    "Preferences",
    "Report",
    "RowIsFinal",
    "Speed",
    "Submission",
    "User",
]
