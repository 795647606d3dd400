"""Makes the event loop and the sockets' database thread take turns, where the database is SQLite.

SQLite never waits for a network, so running the two at once gains nothing. They only snatch the interpreter
from each other at every statement, and a busy process then spends a fifth more on each move.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from core.threads import replace_shared_thread

P = ParamSpec("P")
T = TypeVar("T")

SHORT_JOB_SECONDS = 0.02


class TurnTaking(ThreadPoolExecutor):
    """Whoever submits a job stands aside for as long as the jobs are short."""

    def __init__(self, patience: float = SHORT_JOB_SECONDS) -> None:
        super().__init__(max_workers=1)
        self._patience = patience
        self._jobs: deque[Future[Any]] = deque()
        self._long_job: Future[Any] | None = None

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        job = super().submit(work, *args, **kwargs)
        self._jobs.append(job)
        while self._jobs and self._ends_soon(self._jobs[0]):
            self._jobs.popleft()
        return job

    def _ends_soon(self, job: Future[Any]) -> bool:
        """A long job, such as one that waits for the write lock, is waited for only once."""
        try:
            job.exception(timeout=0 if job is self._long_job else self._patience)
        except TimeoutError:
            self._long_job = job
        except CancelledError:
            pass
        return job.done()


def take_turns() -> None:
    replace_shared_thread(TurnTaking())
