"""A web process's part in the cluster heartbeat: whether it is serving its players, and which tables.

Twice a second it sends itself a beat through the channel layer. One that is late or lost means that a player
here may be unable to move, or unaware that it is their turn. `services.downtime` puts the processes together.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable

from games.tables.services.downtime import LATE, RECOVERY, TROUBLE

# A program has no request open while it chooses its move.
LINGERING_SECONDS = 60

served: Counter[str] = Counter()


def serve(table_id: str) -> Callable[[], None]:
    """Note that somebody plays at this table through this process. Call the result when they stop."""
    served[table_id] += 1

    def forget() -> None:
        served[table_id] -= 1
        if not served[table_id]:
            del served[table_id]

    def stop() -> None:
        asyncio.get_running_loop().call_later(LINGERING_SECONDS, forget)

    return stop


class Heartbeat:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._sent = self._heard = 0
        self._heard_at = self._reached_at = now()
        self._held_until = now() + RECOVERY

    def beat(self) -> int:
        self._sent += 1
        return self._sent

    def hear(self, number: int) -> None:
        if number != self._heard + 1 or self.silence() > TROUBLE:
            self.hold()
        self._heard, self._heard_at = number, self._now()

    def reached_database(self) -> None:
        if self._now() - self._reached_at > TROUBLE:
            self.hold()
        self._reached_at = self._now()

    def hold(self) -> None:
        self._held_until = self._now() + RECOVERY

    def is_well(self) -> bool:
        return self.silence() <= LATE and self._now() >= self._held_until

    def silence(self) -> float:
        return self._now() - self._heard_at
