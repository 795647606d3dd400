from .append_only import RowIsFinal
from .clubs import Club, Membership, Role
from .friends import Audience, ContactSettings, Follow
from .mail import Email, FailedEmail
from .moderation import MODERATE, Action, Block, Report
from .notifications import Notification, Push, PushSubscription
from .points import Account, Entry, Kind
from .preferences import Preferences, Speed
from .site import AdminKey, SignUp, SiteSettings
from .submissions import Submission
from .users import NAME_TAKEN, User

__all__ = [
    "MODERATE",
    "NAME_TAKEN",
    "Account",
    "Action",
    "AdminKey",
    "Audience",
    "Block",
    "Club",
    "ContactSettings",
    "Email",
    "Entry",
    "FailedEmail",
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
    "SignUp",
    "SiteSettings",
    "Speed",
    "Submission",
    "User",
]
