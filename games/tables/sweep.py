"""The loop that acts on due times. Any number of processes may run it at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from channels import DEFAULT_CHANNEL_LAYER
from channels.db import database_sync_to_async
from channels.layers import channel_layers
from django.utils import timezone

from games.tables import publish, services
from games.tables.alarms import Due, alarms
from games.tables.models import Table

INTERVAL = 1.0
# Tables are taken a batch at a time, so that the pulse goes on through a backlog.
BATCH = 100

logger = logging.getLogger(__name__)


async def run() -> None:
    queue: asyncio.Queue[Due] = asyncio.Queue()
    alarms.ring_into(queue)
    try:
        await asyncio.gather(
            _keep_on(_look_for_overdue), _keep_on(_relay_alarms), _keep_on(lambda: _answer_alarms(queue))
        )
    finally:
        alarms.silence()


async def _keep_on(work: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await work()
        except Exception:
            logger.exception("The sweep failed, and will try again")
        await asyncio.sleep(INTERVAL)


async def _answer_alarms(queue: asyncio.Queue[Due]) -> None:
    while True:
        await _act(await queue.get())


async def _relay_alarms() -> None:
    """Take over the alarms that Celery workers set."""
    layer = channel_layers[DEFAULT_CHANNEL_LAYER]
    channel = await layer.new_channel()
    await layer.group_add(publish.SWEEPS, channel)
    while True:
        message = await layer.receive(channel)
        if message["type"] == "alarm":
            alarms.set(Due(*message["due"]), message["at"])


async def _look_for_overdue() -> None:
    # Without the layer nobody learns that it is their turn. The pulse then stops, and so do the clocks.
    await channel_layers[DEFAULT_CHANNEL_LAYER].group_send(publish.SWEEPS, {"type": "pulse"})
    for due in await _overdue():
        await _act(due)


@database_sync_to_async
def _overdue() -> list[Due]:
    services.forgive_downtime()
    tables = Table.objects.filter(due_at__lte=timezone.now()).order_by("due_at")[:BATCH]
    return [Due(*row) for row in tables.values_list("id", "seq")]


@database_sync_to_async
def _act(due: Due) -> None:
    try:
        services.act_when_due(table_id=due.table_id, seq=due.seq, thought=due.thought)
    except Exception:  # one broken table must not stop the others
        logger.exception("Table %s could not act", due.table_id)
