"""Ends short pauses on time. Alarms are only a shortcut: the sweep finds whatever they miss."""

import asyncio
import logging
import time
from concurrent.futures import Future
from typing import NamedTuple

from celery import current_app
from django.conf import settings

from games.tables import publish, thinking

logger = logging.getLogger(__name__)


class Due(NamedTuple):
    """A table to look at, if its `seq` still holds; with the move that its hard player chose, if any."""

    table_id: str
    seq: int
    thought: str = ""


class Alarms:
    def __init__(self) -> None:
        self._listener: tuple[asyncio.AbstractEventLoop, asyncio.Queue[Due]] | None = None

    def ring_into(self, queue: asyncio.Queue[Due]) -> None:
        self._listener = asyncio.get_running_loop(), queue

    def silence(self) -> None:
        self._listener = None

    def set(self, due: Due, at: float) -> None:
        """Safe in any thread. A process that runs no sweep hands the alarm to those that do."""
        if self._listener is None:
            publish.send(publish.SWEEPS, type="alarm", due=list(due), at=at)
            return
        loop, queue = self._listener
        delay = at - time.time()
        # A loop may wake a little early, and would find nothing due yet.
        loop.call_soon_threadsafe(loop.call_later, delay + 0.005 if delay > 0 else 0, queue.put_nowait, due)

    def set_after_thinking(self, due: Due, at: float, *, snapshot: str, deadline: float) -> None:
        """Think during the pause, so that the time taken says nothing about the hand."""

        def deliver(future: Future[str]) -> None:
            if error := future.exception():
                logger.error("Thinking failed at table %s: %r", due.table_id, error)
            elif future.result():
                self.set(due._replace(thought=future.result()), at)

        if settings.REDIS_URL:
            arguments, time_left = [due.table_id, due.seq, at, deadline], max(1.0, deadline - time.time())
            current_app.send_task("games.tables.tasks.think", arguments, expires=time_left, retry=False)
        elif self._listener:
            thinking.pool.submit(thinking.think, snapshot, deadline).add_done_callback(deliver)


alarms = Alarms()
