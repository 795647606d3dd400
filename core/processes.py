"""Processes for bot moves and reviews. In a thread, they would slow down everybody's moves."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import ParamSpec, TypeVar

import pebble

P = ParamSpec("P")
T = TypeVar("T")

NICENESS = 10


class ProcessPool:
    """Starts on first use. A killed worker fails only its own task, and all end with their parent."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: pebble.ProcessPool | None = None
        self._lock = threading.Lock()

    def submit(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with self._lock:
            # Pebble gives up a pool in which a worker was killed while all were idle.
            if self._pool and not self._pool.active:
                self._pool.join()
                self._pool = None
            if not self._pool:
                # The portal exits without finalizers, and the tracker would warn of its semaphores.
                os.environ.setdefault("PYTHONWARNINGS", "ignore:::multiprocessing.resource_tracker")
                spawn = multiprocessing.get_context("spawn")
                self._pool = pebble.ProcessPool(self._workers, initializer=_become_worker, context=spawn)
            return self._pool.schedule(work, args, kwargs)


def _become_worker() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    """Pebble's workers notice only between tasks, and a review is a long one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
