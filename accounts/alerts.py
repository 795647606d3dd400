"""Telling an account's open sockets and long polls, in every process, that the account has changed."""

from enum import StrEnum

from django.db import transaction

from core.realtime import groups


class Alert(StrEnum):
    """An alert carries no facts: whoever hears it asks the database."""

    CLOSED = "account.closed"
    MUTED = "account.muted"
    SESSION_ENDED = "session.ended"
    BLOCKS_CHANGED = "blocks.changed"
    NOTIFICATIONS_CHANGED = "notifications.changed"


def send(user_id: int, alert: Alert) -> None:
    """It goes after the commit. The change stands even if nobody can be told."""
    transaction.on_commit(lambda: groups.send(groups.person_group(user_id), type=alert.value), robust=True)
