"""Waiting for a table to move on, at the cost of a coroutine: no thread, and no database connection."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from asgiref.sync import SyncToAsync, sync_to_async
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.db import connections

from accounts.alerts import Alert
from core.realtime.groups import person_group
from games.tables.domain.state import TableState
from games.tables.live.broadcast import state_in, table_group

LONGEST_WAIT = 25.0

News = asyncio.Queue[TableState | None]


@asynccontextmanager
async def subscription(table_id: str, user_id: int) -> AsyncIterator[News]:
    """The table's states from now on. Read the table inside the block, and none is missed.

    None comes when the reader's account is banned or deleted.
    """
    layer, news = channel_layers[DEFAULT_CHANNEL_LAYER], News()
    groups = [table_group(table_id), person_group(user_id)]
    channel = await layer.new_channel()

    async def listen() -> None:
        while True:
            message = await layer.receive(channel)
            if message["type"] == "table.changed":
                news.put_nowait(state_in(message["state"]))
            elif message["type"] == Alert.CLOSED:
                news.put_nowait(None)

    # It listens to the very end, because a layer forgets a channel only when its `receive` is cancelled.
    listener = asyncio.create_task(listen())
    try:
        for group in groups:
            await layer.group_add(group, channel)
        yield news
    finally:
        listener.cancel()
        for group in groups:
            await layer.group_discard(group, channel)


async def state_after(seq: int, news: News) -> TableState | None:
    """The first state that is past `seq`, or None if the wait runs out or is cut short."""
    await _let_go_of_thread()
    with suppress(TimeoutError):
        async with asyncio.timeout(LONGEST_WAIT):
            while state := await news.get():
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
