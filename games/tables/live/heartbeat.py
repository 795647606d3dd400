"""The cluster heartbeat, by which each web process knows whether the whole portal is serving its players.

Every process sends a beat twice a second, through the channel layer, if it can reach the database. A beat
that is late or lost means that some player may be unable to move, or unaware that it is their turn.
"""

import secrets
import time
from collections.abc import Callable
from typing import NamedTuple

BEAT = 0.5
# Seconds of silence after which a process is late, in trouble, and taken for dead.
LATE, TROUBLE, DEAD = 1.0, 2.0, 10.0
# Seconds for pages to reconnect after trouble. It must exceed the gap that counts as downtime.
RECOVERY = 3.5


class Beat(NamedTuple):
    name: str
    number: int
    # For how many more seconds the sender would have the clocks stand.
    hold: float


class Heartbeat:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._name = secrets.token_hex(8)
        self._beats = 0
        self._heard = {self._name: (0, now())}
        self._held_until = now() + RECOVERY

    def beat(self) -> Beat:
        self._beats += 1
        return Beat(self._name, self._beats, max(0.0, self._held_until - self._now()))

    def hear(self, beat: Beat) -> None:
        if previous := self._heard.get(beat.name):
            number, at = previous
            if beat.number != number + 1 or self._now() - at > TROUBLE:
                self.hold()
        if beat.name != self._name:
            self.hold(beat.hold)
        self._heard[beat.name] = beat.number, self._now()

    def hold(self, seconds: float = RECOVERY) -> None:
        self._held_until = max(self._held_until, self._now() + seconds)

    def is_whole(self) -> bool:
        silences = {name: self._now() - at for name, (_number, at) in self._heard.items()}
        for name, silence in silences.items():
            if silence > TROUBLE:
                self.hold()
            if silence > DEAD and name != self._name:
                del self._heard[name]
        return max(silences.values()) <= LATE and self._now() >= self._held_until

    def own_silence(self) -> float:
        """Seconds since this process last heard its own beat."""
        return self._now() - self._heard[self._name][1]
