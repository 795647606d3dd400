"""Calling people: on whatever page they have open, by Web Push, or by mail. See docs/notifications.md."""

from .services import Kind, notify, notify_all, settle, withdraw
from .wording import TournamentNews

__all__ = ["Kind", "TournamentNews", "notify", "notify_all", "settle", "withdraw"]
