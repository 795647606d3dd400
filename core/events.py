"""Typed events: an app says what has happened, and `portal/wiring.py` says who cares.

A handler runs inside the transaction that made the event. What must not be lost, it stores there, as a job.
What only tells somebody waits for the commit, with `after_commit`.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, TypeVar

from django.db import transaction

E = TypeVar("E")
Handlers = Mapping[type, Sequence[Callable[[Any], object]]]

_handlers: dict[type, Sequence[Callable[[Any], object]]] = {}


def wire(handlers: Handlers) -> None:
    _handlers.update(handlers)


def emit(*events: object) -> None:
    for event in events:
        for handler in _handlers.get(type(event), ()):
            handler(event)


def after_commit(handler: Callable[[E], object]) -> Callable[[E], None]:
    """The change stands even if the handler fails, so whoever it would have told must be able to catch up."""

    @wraps(handler)
    def later(event: E) -> None:
        transaction.on_commit(lambda: handler(event), robust=True)

    return later
