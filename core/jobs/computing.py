"""A job's long computation, kept out of any process that serves players."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from django.conf import settings

from core.processes import ProcessPool

P = ParamSpec("P")
T = TypeVar("T")

pool = ProcessPool(workers=1)


def compute(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Wait for `work`, whose module must need no Django."""
    if settings.JOBS_COMPUTE_IN_POOL:
        return pool.submit(work, *args, **kwargs).result()
    return work(*args, **kwargs)
