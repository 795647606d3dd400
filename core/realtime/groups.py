"""Sending to and leaving the groups of the channel layer."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Protocol, cast

from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers

from core.outage_errors import OUTAGES

Outgoing = list[tuple[str, dict[str, object]]]

_held: ContextVar[Outgoing | None] = ContextVar("held", default=None)


class PostingLayer(Protocol):
    """What both of the portal's channel layers add to Channels'."""

    def post(self, group: str, message: dict[str, object]) -> None:
        """Send to a group from any thread, without waiting for the sockets' loop."""


def send(group: str, **message: object) -> None:
    if (held := _held.get()) is None:
        cast(PostingLayer, channel_layers[DEFAULT_CHANNEL_LAYER]).post(group, message)
    else:
        held.append((group, message))


@contextmanager
def held_back() -> Iterator[Outgoing]:
    """For a thread that will wake the loop anyway, and can have it send these then."""
    held: Outgoing = []
    token = _held.set(held)
    try:
        yield held
    finally:
        _held.reset(token)


async def leave(group: str, channel: str) -> None:
    """The layer forgets the member before it tells Redis, so an outage leaves nothing behind here."""
    with suppress(*OUTAGES):
        await channel_layers[DEFAULT_CHANNEL_LAYER].group_discard(group, channel)


def person_group(user_id: int) -> str:
    """Every socket of somebody who is logged in listens to it."""
    return f"account.{user_id}"
