"""Ends short pauses on time. Alarms are only a shortcut: the sweep finds whatever they miss."""

import asyncio
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone


class Due(NamedTuple):
    table_id: str
    seq: int


class Alarms:
    def __init__(self) -> None:
        self._listener: tuple[asyncio.AbstractEventLoop, asyncio.Queue[Due]] | None = None

    def ring_into(self, queue: asyncio.Queue[Due]) -> None:
        self._listener = asyncio.get_running_loop(), queue

    def silence(self) -> None:
        self._listener = None

    def set(self, due: Due, at: datetime) -> None:
        """Safe in any thread; does nothing in a process that runs no sweep."""
        if self._listener:
            loop, queue = self._listener
            # A loop may wake a little early, and would find nothing due yet.
            delay = (at - timezone.now()).total_seconds()
            loop.call_soon_threadsafe(
                loop.call_later, delay + 0.005 if delay > 0 else 0, queue.put_nowait, due
            )


alarms = Alarms()
