"""How sockets and alarms get a table's work done, off the event loop."""

from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from channels.db import database_sync_to_async
from django.conf import settings
from django.utils import timezone

from games.tables.domain.commands import Command
from games.tables.domain.decisions import foresee
from games.tables.domain.state import TableState
from games.tables.live import writer

P = ParamSpec("P")
T = TypeVar("T")

# Leaves half of the pool's ten connections to pages and the sweep.
THREADS = 4

_threads = ThreadPoolExecutor(THREADS, "tables") if settings.DATABASE_URL else None


def in_thread(service: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    """Channels' one thread suits SQLite. On PostgreSQL, a table would wait there for another's lock."""
    return database_sync_to_async(service, thread_sensitive=_threads is None, executor=_threads)


async def try_unlocked(known: TableState | None, command: Command) -> bool:
    """Carry a command out on the state last heard of, with no reading. False if that did not serve."""
    decision = known and foresee(known, command, timezone.now(), settings.THOUSAND_PACE)
    return bool(known and decision and await writer.store(known, decision))
