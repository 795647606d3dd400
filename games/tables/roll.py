"""The roll call, by which each web process knows whether the whole portal is serving its players.

Every process answers twice a second, through the channel layer, if it can reach the database. An answer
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


class Answer(NamedTuple):
    name: str
    number: int
    # For how many more seconds the sender would have the clocks stand.
    hold: float


class Roll:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._name = secrets.token_hex(8)
        self._answers = 0
        self._heard = {self._name: (0, now())}
        self._held_until = now() + RECOVERY

    def answer(self) -> Answer:
        self._answers += 1
        return Answer(self._name, self._answers, max(0.0, self._held_until - self._now()))

    def hear(self, answer: Answer) -> None:
        if previous := self._heard.get(answer.name):
            number, at = previous
            if answer.number != number + 1 or self._now() - at > TROUBLE:
                self.hold()
        if answer.name != self._name:
            self.hold(answer.hold)
        self._heard[answer.name] = answer.number, self._now()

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
        """Seconds since this process last heard its own answer."""
        return self._now() - self._heard[self._name][1]
