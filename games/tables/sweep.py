"""The loop that acts on due times. Any number of processes may run it at once."""

import asyncio
import logging

from channels.db import database_sync_to_async
from django.utils import timezone

from games.tables import services
from games.tables.alarms import Due, alarms
from games.tables.models import Table

INTERVAL = 1.0

logger = logging.getLogger(__name__)


async def run() -> None:
    queue: asyncio.Queue[Due] = asyncio.Queue()
    alarms.ring_into(queue)
    try:
        await asyncio.gather(_answer_alarms(queue), _look_for_overdue())
    finally:
        alarms.silence()


async def _answer_alarms(queue: asyncio.Queue[Due]) -> None:
    while True:
        await _act(await queue.get())


async def _look_for_overdue() -> None:
    while True:
        try:
            for due in await _overdue():
                await _act(due)
        except Exception:
            logger.exception("The sweep failed")
        await asyncio.sleep(INTERVAL)


@database_sync_to_async
def _overdue() -> list[Due]:
    services.forgive_downtime()
    # A batch at a time, so that the pulse goes on through a backlog.
    tables = Table.objects.filter(due_at__lte=timezone.now()).order_by("due_at")[:200]
    return [Due(*row) for row in tables.values_list("id", "seq")]


@database_sync_to_async
def _act(due: Due) -> None:
    try:
        services.act_when_due(table_id=due.table_id, seq=due.seq)
    except Exception:  # one broken table must not stop the others
        logger.exception("Table %s could not act", due.table_id)
