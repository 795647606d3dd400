from .append_only import RowIsFinal
from .clubs import Club, Membership, Role
from .friends import Audience, ContactSettings, Follow
from .mail import Email
from .moderation import MODERATE, Action, Block, Report
from .notifications import Notification, Push, PushSubscription
from .points import Account, Entry, Kind
from .preferences import Preferences, Speed
from .submissions import Submission
from .users import NAME_TAKEN, User

__all__ = [
    "MODERATE",
    "NAME_TAKEN",
    "Account",
    "Action",
    "Audience",
    "Block",
    "Club",
    "ContactSettings",
    "Email",
    "Entry",
    "Follow",
    "Kind",
    "Membership",
    "Notification",
    "Preferences",
    "Push",
    "PushSubscription",
    "Report",
    "Role",
    "RowIsFinal",
    "Speed",
    "Submission",
    "User",
]
