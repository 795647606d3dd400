"""Limits on what is held open, such as sockets. They count in Django's cache, and a crash leaks nothing.

Time is cut into periods, each with a counter of its own. A holder is counted in this period and the next,
and renews that as time goes on. One that dies stops renewing, and is forgotten within two periods.
"""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import dataclass

from django.core.cache import cache

from core.limits import LimitExceeded, count_one

PERIOD_SECONDS = 60


@dataclass(frozen=True)
class Slots:
    """At most `count` held at once for each key: an account's id, or an address."""

    name: str
    count: int

    def take(self, key: int | str) -> Slot:
        """Raises LimitExceeded if none is free."""
        slot = Slot(f"slots:{self.name}:{key}")
        if slot.renew() > self.count:
            slot.release()
            raise LimitExceeded(retry_after=1)
        return slot


@dataclass(slots=True)
class Slot:
    name: str
    periods: tuple[int, ...] = ()

    def renew(self) -> int:
        """Call this at least once a period. Gives the highest count that it raised."""
        now = int(time.time() // PERIOD_SECONDS)
        counted, self.periods = self.periods, (now, now + 1)
        new = [f"{self.name}:{each}" for each in self.periods if each not in counted]
        return max((count_one(counter, 3 * PERIOD_SECONDS) for counter in new), default=0)

    def release(self) -> None:
        counted, self.periods = self.periods, ()
        for period in counted:
            with suppress(ValueError):  # the counter has lapsed
                cache.decr(f"{self.name}:{period}")
