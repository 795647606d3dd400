"""Telling an account's open sockets and long polls, in every process, that the account has changed."""

from enum import StrEnum

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.db import transaction


class Alert(StrEnum):
    """An alert carries no facts: whoever hears it asks the database."""

    CLOSED = "account.closed"
    MUTED = "account.muted"
    SESSION_ENDED = "session.ended"
    BLOCKS_CHANGED = "blocks.changed"


def account_group(user_id: int) -> str:
    return f"account.{user_id}"


def send(user_id: int, alert: Alert) -> None:
    """It goes after the commit. The change stands even if nobody can be told."""
    group_send = async_to_sync(channel_layers[DEFAULT_CHANNEL_LAYER].group_send)
    transaction.on_commit(lambda: group_send(account_group(user_id), {"type": alert.value}), robust=True)
