"""Group commit: one thread stores together all the moves that came while it waited for the disk."""

import asyncio
import logging
import threading
from contextlib import suppress
from functools import cache
from queue import Empty, SimpleQueue
from typing import NamedTuple

from django.db import close_old_connections

from core.outage_errors import OUTAGES
from core.realtime import groups
from games.tables.domain.decisions import Decision
from games.tables.domain.state import TableState
from games.tables.services.store import commit_foreseen

MOST_AT_ONCE = 100
# After this long with no move, its connection goes back to the pool.
IDLE_SECONDS = 1

logger = logging.getLogger(__name__)


class Pending(NamedTuple):
    known: TableState
    decision: Decision
    is_stored: asyncio.Future[bool]


def store(known: TableState, decision: Decision) -> asyncio.Future[bool]:
    """True once it is committed. False if the table had changed, or the commit failed."""
    pending = Pending(known, decision, asyncio.get_running_loop().create_future())
    _queue().put(pending)
    return pending.is_stored


@cache
def _queue() -> SimpleQueue[Pending]:
    queue: SimpleQueue[Pending] = SimpleQueue()
    threading.Thread(target=_keep_writing, args=[queue], name="writer", daemon=True).start()
    return queue


def _keep_writing(queue: SimpleQueue[Pending]) -> None:
    while True:
        try:
            batch = [queue.get(timeout=IDLE_SECONDS)]
        except Empty:
            _let_go()
            batch = [queue.get()]
        while len(batch) < MOST_AT_ONCE and not queue.empty():
            batch.append(queue.get())
        # Waking the loop costs as much as a statement, so the news and the answers go together.
        with groups.held_back() as news:
            outcomes = _write(batch)
        with suppress(RuntimeError):  # the loop has closed
            batch[-1].is_stored.get_loop().call_soon_threadsafe(_answer, batch, outcomes, news)


def _write(batch: list[Pending]) -> list[bool]:
    try:
        return commit_foreseen([(known, decision) for known, decision, _is_stored in batch])
    except Exception as error:
        # Each is then tried alone, which tells its player what is wrong, and spares the others.
        logger.info("Moves could not be stored together: %s", error, exc_info=not isinstance(error, OUTAGES))
        _let_go()
        return [False] * len(batch)


def _let_go() -> None:
    """Every move waits for this thread, so nothing may end it."""
    with suppress(Exception):
        close_old_connections()


def _answer(batch: list[Pending], outcomes: list[bool], news: groups.Outgoing) -> None:
    for pending, outcome in zip(batch, outcomes, strict=True):
        if not pending.is_stored.cancelled():
            pending.is_stored.set_result(outcome)
    for group, message in news:
        groups.send(group, **message)
