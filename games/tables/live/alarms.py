"""Ends short pauses on time. Alarms are only a shortcut: the sweep finds whatever they miss."""

import asyncio
import logging
import secrets
import time
from concurrent.futures import Future
from typing import NamedTuple

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from core.realtime import groups
from games.tables import bot_moves
from games.tables.domain import timing
from games.tables.domain.events import TableChanged, TableEvent
from games.tables.domain.state import TableState

SWEEPS = "sweeps"
PROCESS = secrets.token_hex(8)
OWN_SWEEP = f"sweep.{PROCESS}"

logger = logging.getLogger(__name__)


class Due(NamedTuple):
    """A table to look at, if its `seq` still holds; with the move that its hard player chose, if any."""

    table_id: str
    seq: int
    bot_move: str = ""
    # As it was when this process set the alarm.
    known: TableState | None = None


class Alarms:
    def __init__(self) -> None:
        self._listener: tuple[asyncio.AbstractEventLoop, asyncio.Queue[Due]] | None = None

    def ring_into(self, queue: asyncio.Queue[Due]) -> None:
        self._listener = asyncio.get_running_loop(), queue

    def silence(self) -> None:
        self._listener = None

    def set(self, due: Due, at: float, sweeps: str = SWEEPS) -> None:
        """Safe in any thread. A process that runs no sweep hands the alarm to those that do."""
        if self._listener is None:
            groups.send(sweeps, type="alarm", due=[due.table_id, due.seq, due.bot_move], at=at)
            return
        loop, queue = self._listener
        delay = at - time.time()
        # A loop may wake a little early, and would find nothing due yet.
        loop.call_soon_threadsafe(loop.call_later, delay + 0.005 if delay > 0 else 0, queue.put_nowait, due)

    @property
    def ring_here(self) -> bool:
        return self._listener is not None


alarms = Alarms()


def choose_in_pool(due: Due, at: float, snapshot: str, deadline: float) -> None:
    def deliver(future: Future[str]) -> None:
        if error := future.exception():
            logger.error("A bot move failed at table %s: %r", due.table_id, error)
        elif future.result():
            alarms.set(due._replace(bot_move=future.result()), at)

    if alarms.ring_here:
        bot_moves.pool.submit(bot_moves.choose, snapshot, deadline).add_done_callback(deliver)


def choose_in_worker(due: Due, at: float, snapshot: str, deadline: float) -> None:
    """A plain message, and no job: if it is lost or late, the medium player moves instead."""
    sweeps = OWN_SWEEP if alarms.ring_here else SWEEPS
    arguments, time_left = [due.table_id, due.seq, at, deadline, sweeps], max(1.0, deadline - time.time())
    current_app.send_task(
        "games.tables.tasks.choose_bot_move", arguments, queue="bots", expires=time_left, retry=False
    )


def end_pause_on_time(event: TableChanged) -> None:
    table = event.table
    if timing.is_pausing(table) and not timing.waits_for_hard_bot(table):
        at = timing.pause_ends(table, settings.THOUSAND_PACE).timestamp()
        transaction.on_commit(lambda: alarms.set(Due(table.id, table.seq, known=table), at), robust=True)


def ask_hard_bot(event: TableEvent) -> None:
    """It chooses during the pause, so that the time taken says nothing about the hand."""
    table, pace = event.table, settings.THOUSAND_PACE
    if timing.waits_for_hard_bot(table):
        at, deadline = timing.pause_ends(table, pace).timestamp(), timing.wait_ends(table, pace).timestamp()
        due, choose = Due(table.id, table.seq, known=table), import_string(settings.BOT_MOVE_CHOOSER)
        transaction.on_commit(lambda: choose(due, at, table.snapshot, deadline), robust=True)
