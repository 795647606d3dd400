"""What a process's sockets share. It belongs to their event loop, since it may hold tasks and locks."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")


class PerLoop(Generic[T]):
    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._made: WeakKeyDictionary[asyncio.AbstractEventLoop, T] = WeakKeyDictionary()

    def get(self) -> T:
        if (loop := asyncio.get_running_loop()) not in self._made:
            self._made[loop] = self._make()
        return self._made[loop]

    def existing(self) -> T | None:
        return self._made.get(asyncio.get_running_loop())

    def drop(self) -> T:
        return self._made.pop(asyncio.get_running_loop())
