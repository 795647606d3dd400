"""Processes for long thoughts. In a thread, they would slow down everybody's moves."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

NICENESS = 5


class ProcessPool:
    """Starts on first use, outlives a killed worker, and dies with its parent."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._executor: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def submit(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with self._lock:
            if self._executor:
                try:
                    return self._executor.submit(work, *args, **kwargs)
                except BrokenExecutor:
                    self._executor.shutdown(wait=False)
            # The portal exits without finalizers and leaves its semaphores to the tracker, which would warn.
            os.environ.setdefault("PYTHONWARNINGS", "ignore:::multiprocessing.resource_tracker")
            spawn = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(self._workers, spawn, initializer=_become_worker)
            return self._executor.submit(work, *args, **kwargs)


def _become_worker() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
