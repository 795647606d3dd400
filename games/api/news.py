"""Waiting for a table to move on, at the cost of a coroutine: no thread, and no database connection."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers

from accounts.alerts import Alert
from core.realtime import groups
from core.threads import release_request_thread
from games.tables.domain.state import TableState
from games.tables.live import heartbeat
from games.tables.live.broadcast import state_in, table_group

LONGEST_WAIT = 25.0

News = asyncio.Queue[TableState | None]


@asynccontextmanager
async def subscription(table_id: str, user_id: int) -> AsyncIterator[News]:
    """The table's states from now on. Read the table inside the block, and none is missed.

    None comes when the reader's account is banned or deleted.
    """
    layer, news = channel_layers[DEFAULT_CHANNEL_LAYER], News()
    joined = [table_group(table_id), groups.person_group(user_id)]
    channel = await layer.new_channel()

    async def listen() -> None:
        while True:
            message = await layer.receive(channel)
            if message["type"] == "table.changed":
                news.put_nowait(state_in(message))
            elif message["type"] == Alert.CLOSED:
                news.put_nowait(None)

    # It listens to the very end, because a layer forgets a channel only when its `receive` is cancelled.
    listener = asyncio.create_task(listen())
    stop_serving = heartbeat.serve(table_id)
    try:
        for group in joined:
            await layer.group_add(group, channel)
        yield news
    finally:
        stop_serving()
        listener.cancel()
        for group in joined:
            await groups.leave(group, channel)


async def state_after(seq: int, news: News, *, is_paused: bool) -> TableState | None:
    """The first state that is past `seq`, or paused or resumed. None if the wait runs out or is cut short."""
    await release_request_thread()
    with suppress(TimeoutError):
        async with asyncio.timeout(LONGEST_WAIT):
            while state := await news.get():
                if state.seq > seq or state.is_paused != is_paused:
                    return state
    return None
