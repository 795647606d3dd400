"""Sending to the groups of the channel layer."""

from typing import Protocol, cast

from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers


class PostingLayer(Protocol):
    """What both of the portal's channel layers add to Channels'."""

    def post(self, group: str, message: dict[str, object]) -> None:
        """Send to a group from any thread, without waiting for the sockets' loop."""


def send(group: str, **message: object) -> None:
    cast(PostingLayer, channel_layers[DEFAULT_CHANNEL_LAYER]).post(group, message)


def person_group(user_id: int) -> str:
    """Every socket of somebody who is logged in listens to it."""
    return f"account.{user_id}"
