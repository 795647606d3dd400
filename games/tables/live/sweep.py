"""The loop that acts on due times. Any number of processes may run it at once."""

from __future__ import annotations

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from typing import ClassVar

from channels import DEFAULT_CHANNEL_LAYER
from channels.db import database_sync_to_async
from channels.layers import channel_layers
from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from core.outage_errors import OUTAGES
from core.realtime import groups
from games.tables import metrics, services
from games.tables.domain.clock import LONGEST_LIVE_WAIT, TURN_SECONDS
from games.tables.domain.commands import Tick
from games.tables.live import broadcast, heartbeat, movers
from games.tables.live.alarms import OWN_SWEEP, PROCESS, SWEEPS, Due, alarms
from games.tables.live.heartbeat import Heartbeat
from games.tables.models import Status, Table
from games.tables.services.downtime import BEAT, Findings

INTERVAL = 1.0
STUCK = 15.0
# Tables are taken a batch at a time, so that players' moves go on through a backlog.
BATCH = 100
# One alarm at a time would queue behind all the waiting moves, and deals would fall ever further behind.
ALARMS_AT_ONCE = 10

logger = logging.getLogger(__name__)


class Sweep:
    running: ClassVar[Sweep | None] = None

    def __init__(self) -> None:
        self.heartbeat = Heartbeat()
        self.looked_at = time.monotonic()
        self.was_down = asyncio.Event()
        self.owed_time: asyncio.Queue[str] = asyncio.Queue()
        self.noted_tables: set[str] = set()

    @classmethod
    def is_well(cls) -> bool:
        """Whether this process has lately looked at the tables, and heard its own heartbeat."""
        sweep = cls.running
        return (
            sweep is not None and max(sweep.heartbeat.silence(), time.monotonic() - sweep.looked_at) < STUCK
        )

    async def run(self) -> None:
        Sweep.running = self
        queue: asyncio.Queue[Due] = asyncio.Queue()
        alarms.ring_into(queue)
        try:
            await self._attempt(database_sync_to_async(lambda: services.note_health(restarted=True)))
            await asyncio.gather(
                self._keep_on(self._look_for_overdue),
                self._keep_on(self._join_others),
                self._keep_on(self._retell_after_downtime),
                self._keep_on(self._report, BEAT),
                self._keep_on(self._give_time),
                _answer_alarms(queue),
            )
        finally:
            Sweep.running = None
            alarms.silence()

    async def _keep_on(self, work: Callable[[], Awaitable[object]], interval: float | None = None) -> None:
        while True:
            await self._attempt(work)
            await asyncio.sleep(interval or INTERVAL)

    async def _attempt(self, work: Callable[[], Awaitable[object]]) -> None:
        try:
            await work()
        except Exception as error:
            self.heartbeat.hold()
            logger.error("The sweep will try again after: %s", error, exc_info=not isinstance(error, OUTAGES))

    async def _look_for_overdue(self) -> None:
        overdue = await _overdue()
        self.looked_at = time.monotonic()
        for due in overdue:
            await _act(due)

    async def _join_others(self) -> None:
        layer = channel_layers[DEFAULT_CHANNEL_LAYER]
        channel = await layer.new_channel()
        try:
            await asyncio.gather(
                self._keep_on(lambda: self._listen(channel)), self._keep_on(lambda: self._beat(channel), BEAT)
            )
        finally:
            for group in (SWEEPS, OWN_SWEEP):
                await groups.leave(group, channel)

    async def _listen(self, channel: str) -> None:
        while True:
            match await channel_layers[DEFAULT_CHANNEL_LAYER].receive(channel):
                case {"type": "beat", "number": number}:
                    self.heartbeat.hear(number)
                case {"type": "alarm", "due": due, "at": at}:  # set by a Celery worker
                    alarms.set(Due(*due), at)

    async def _beat(self, channel: str) -> None:
        layer = channel_layers[DEFAULT_CHANNEL_LAYER]
        # At every beat, since the layer may have been out of reach until now.
        for group in (SWEEPS, OWN_SWEEP):
            await layer.group_add(group, channel)
        await layer.group_send(OWN_SWEEP, {"type": "beat", "number": self.heartbeat.beat()})

    async def _report(self) -> None:
        """People's clocks run up to the last healthy time, which moves only while the portal is whole."""
        if settings.DATABASE_URL:
            found = await self._report_to_cluster()
        else:
            found = Findings(
                self.heartbeat.is_well() and await database_sync_to_async(services.note_health)()
            )
        self.heartbeat.reached_database()
        if found.was_down:
            self.was_down.set()
        for table_id in found.owed_time:
            self.owed_time.put_nowait(table_id)

    async def _report_to_cluster(self) -> Findings:
        is_well, tables = self.heartbeat.is_well(), set(heartbeat.served)
        # Its row may have been dropped while it was unwell.
        changed = None if is_well and tables == self.noted_tables else sorted(tables)
        found = await database_sync_to_async(services.note_beat)(
            name=PROCESS, is_well=is_well, tables=changed
        )
        self.noted_tables = tables
        return found

    async def _give_time(self) -> None:
        while True:
            await movers.in_thread(services.give_time)(table_id=await self.owed_time.get())

    async def _retell_after_downtime(self) -> None:
        """Pages show deadlines that have moved, and may have missed the news that it is their turn."""
        await self.was_down.wait()
        self.was_down.clear()
        for due in await _ticking():
            await _retell(due)


async def run() -> None:
    await Sweep().run()


async def _answer_alarms(queue: asyncio.Queue[Due]) -> None:
    async def keep_answering() -> None:
        while True:
            due = await queue.get()
            try:
                if not await movers.try_unlocked(
                    due.known, Tick(due.seq, secrets.randbits(32), due.bot_move)
                ):
                    await _act(due)
            except Exception as error:
                logger.info("An alarm is left to the sweep, after: %s", error)

    await asyncio.gather(*[keep_answering() for _ in range(ALARMS_AT_ONCE)])


@database_sync_to_async
def _overdue() -> list[Due]:
    now = timezone.now()
    rows = Table.objects.filter(due_at__lte=now).order_by("due_at").values_list("id", "seq", "due_at")[:BATCH]
    found = [Due(table_id, seq) for table_id, seq, _due_at in rows]
    metrics.SWEEP_LAG.set((now - (rows[0][2] or now)).total_seconds() if found else 0)
    return found


@movers.in_thread
def _act(due: Due) -> None:
    try:
        services.act_when_due(table_id=due.table_id, seq=due.seq, bot_move=due.bot_move)
    except OUTAGES:
        raise
    except Exception:  # one broken table must not stop the others
        logger.exception("Table %s could not act", due.table_id)


@database_sync_to_async
def _ticking() -> list[Due]:
    """Live games. Any other table takes its time back when it is next looked at."""
    soon = timezone.now() + LONGEST_LIVE_WAIT
    live = Q(has_clock=True, turn_seconds__lt=TURN_SECONDS.stop, paused_at=None)
    # Asking for the status would have SQLite visit every game in play, and not only those due soon.
    tables = Table.objects.filter(live, due_at__lte=soon).exclude(status=Status.WAITING)
    return [Due(*row) for row in tables.order_by("due_at").values_list("id", "seq")]


@database_sync_to_async
def _retell(due: Due) -> None:
    broadcast.send_state(services.act_when_due(table_id=due.table_id, seq=due.seq))
