"""Who belongs to a club, and who leads it. What a club plays is in `games.seasons`. See docs/clubs.md."""

from .access import check_leader, is_leader, is_member, lock, membership_of
from .founding import edit, found, replace_invite
from .membership import admit, join, leave, readmit, remove, set_role
from .telling import tell

__all__ = [
    "admit",
    "check_leader",
    "edit",
    "found",
    "is_leader",
    "is_member",
    "join",
    "leave",
    "lock",
    "membership_of",
    "readmit",
    "remove",
    "replace_invite",
    "set_role",
    "tell",
]
