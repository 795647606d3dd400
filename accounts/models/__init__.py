from accounts.models.moderation import MODERATE, Action, ActionIsFinal, Block, Report
from accounts.models.points import Account, Entry, EntryIsFinal, Kind
from accounts.models.users import NAME_TAKEN, NameKeyField, User, UserManager

__all__ = [
    "MODERATE",
    "NAME_TAKEN",
    "Account",
    "Action",
    "ActionIsFinal",
    "Block",
    "Entry",
    "EntryIsFinal",
    "Kind",
    "NameKeyField",
    "Report",
    "User",
    "UserManager",
]
