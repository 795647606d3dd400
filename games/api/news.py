"""Waiting for a table to move on, at the cost of a coroutine: no thread, and no database connection."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from asgiref.sync import SyncToAsync, sync_to_async
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.db import connections

from games.tables.publish import table_group
from games.tables.state import TableState

LONGEST_WAIT = 25.0


@asynccontextmanager
async def subscription(table_id: str) -> AsyncIterator[str]:
    """A channel that gets the table's changes. Read the table inside the block, and none is missed."""
    layer, group = channel_layers[DEFAULT_CHANNEL_LAYER], table_group(table_id)
    channel = await layer.new_channel()
    await layer.group_add(group, channel)
    try:
        yield channel
    finally:
        await layer.group_discard(group, channel)
        # A layer forgets a channel, and its unread messages, only when a `receive` is cancelled.
        with suppress(TimeoutError):
            async with asyncio.timeout(0):
                while True:
                    await layer.receive(channel)


async def state_after(seq: int, channel: str) -> TableState | None:
    """The first state that is past `seq`, or None if the wait runs out."""
    await _let_go_of_thread()
    with suppress(TimeoutError):
        async with asyncio.timeout(LONGEST_WAIT):
            while True:
                message = await channel_layers[DEFAULT_CHANNEL_LAYER].receive(channel)
                if message["type"] == "table.changed":
                    state = TableState.loads(message["state"])
                    if state.seq > seq:
                        return state
    return None


async def _let_go_of_thread() -> None:
    """Django keeps a thread for each request's sync code, idle or not, and the thread keeps a connection.

    Once it is gone, asgiref starts another when the request next needs one.
    """
    request = SyncToAsync.thread_sensitive_context.get(None)
    if request is not None and request in SyncToAsync.context_to_thread_executor:
        await sync_to_async(connections.close_all)()
        SyncToAsync.context_to_thread_executor.pop(request).shutdown(wait=False)
