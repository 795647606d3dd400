"""Rate limits, counted in Django's cache. docs/limits.md lists them all."""

import hashlib
import ipaddress
import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

MAX_BODY_BYTES: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE

View = Callable[..., HttpResponse]


class LimitExceeded(Exception):
    def __init__(self, retry_after: int) -> None:
        super().__init__(retry_after)
        self.retry_after = retry_after


@dataclass(frozen=True)
class Limit:
    """At most `count` uses for each key, in a window of `seconds` that opens with the first."""

    name: str
    count: int
    seconds: int

    def spend(self, key: object) -> None:
        """Count one use, or raise LimitExceeded."""
        counter = self._counter(key)
        used, now = count_one(counter, self.seconds), time.time()
        if used == 1:
            cache.set(f"{counter}:closes", now + self.seconds, self.seconds)
        elif used > self.count:
            closes = cache.get(f"{counter}:closes", now + self.seconds)
            raise LimitExceeded(retry_after=max(1, math.ceil(closes - now)))

    def refund(self, key: object) -> None:
        """Take back one use, which turned out not to be of the kind that is limited."""
        with suppress(ValueError):  # the window has closed
            cache.decr(self._counter(key))

    def forget(self, key: object) -> None:
        cache.delete(self._counter(key))

    def _counter(self, key: object) -> str:
        # Keys may be typed by anyone, and caches are particular about theirs.
        return f"limit:{self.name}:{hashlib.sha256(str(key).encode()).hexdigest()}"


@dataclass(frozen=True)
class VisitorLimit:
    """Counts those who are logged in by account, and the others by address, which a whole club may share."""

    name: str
    by_account: int
    by_address: int
    seconds: int

    def spend(self, user_id: int | None, address: str) -> None:
        count = self.by_account if user_id else self.by_address
        Limit(self.name, count, self.seconds).spend(user_id or address)

    def guard(self, view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            self.spend(request.user.pk, client_address(request))
            return view(request, *args, **kwargs)

        return guarded


def count_one(counter: str, seconds: int) -> int:
    """Raise a counter that lapses so many seconds after it began."""
    while not cache.add(counter, 1, seconds):
        with suppress(ValueError):  # it lapsed between the two calls
            count = cache.incr(counter)
            if count == 1:
                # On Redis, one that lapses in the middle of `incr` begins again with no end.
                cache.touch(counter, seconds)
            return count
    return 1


def client_address(request: HttpRequest) -> str:
    return subscriber_of(request.META.get("REMOTE_ADDR", ""))


def subscriber_of(peer: str) -> str:
    """The peer's address, or for IPv6 its /64, all of which one subscriber holds."""
    try:
        address = ipaddress.ip_address(peer)
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)
