"""Calling people: on whatever page they have open, by Web Push, or by mail. See docs/notifications.md."""

from .services import Call, Kind, notify, notify_all, notify_each, sender_of, settle, withdraw
from .wording import ClubNews, TournamentNews

__all__ = [
    "Call",
    "ClubNews",
    "Kind",
    "TournamentNews",
    "notify",
    "notify_all",
    "notify_each",
    "sender_of",
    "settle",
    "withdraw",
]
