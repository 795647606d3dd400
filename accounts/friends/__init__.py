"""Following, presence, and who may invite or see whom."""

from .audiences import invitable_by, may_invite, visible_to
from .following import follow, unfollow

__all__ = ["follow", "invitable_by", "may_invite", "unfollow", "visible_to"]
