"""Declaring jobs, which each app does in its `jobs.py`. A name is stored, so a migration must change it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

# It takes its key, must be safe to run twice, and may return a time at which to be run again.
Work = Callable[[str], datetime | None]


@dataclass(frozen=True)
class Definition:
    name: str
    run: Work
    queue: str = "default"
    at_once: int | None = None
    max_attempts: int | None = None
    give_up: Work = lambda key: None
    period: timedelta | None = None


DEFINITIONS: dict[str, Definition] = {}


def job(
    name: str,
    *,
    queue: str = "default",
    at_once: int | None = None,
    max_attempts: int | None = None,
    give_up: Work = Definition.give_up,
) -> Callable[[Work], Definition]:
    """`at_once` bounds all keys together. After `max_attempts` errors or deaths, `give_up` runs instead."""
    return lambda run: _define(Definition(name, run, queue, at_once, max_attempts, give_up))


def every(period: timedelta, name: str) -> Callable[[Callable[[], None]], Definition]:
    """A job that beat enqueues, for a period after its last run. If that fails, the next is soon enough."""
    return lambda run: _define(Definition(name, lambda key: run(), max_attempts=1, period=period))


def _define(definition: Definition) -> Definition:
    DEFINITIONS[definition.name] = definition
    return definition
