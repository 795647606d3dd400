"""Rate limits, counted in Django's cache."""

import hashlib
import ipaddress
import math
import time
from dataclasses import dataclass
from http import HTTPStatus

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin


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
        while not cache.add(counter, 1, self.seconds):
            try:
                used = cache.incr(counter)
            except ValueError:  # the window closed between the two calls
                continue
            if used <= self.count:
                return
            now = time.time()
            closes = cache.get(f"{counter}:closes", now + self.seconds)
            raise LimitExceeded(retry_after=max(1, math.ceil(closes - now)))
        cache.set(f"{counter}:closes", time.time() + self.seconds, self.seconds)

    def _counter(self, key: object) -> str:
        # Keys may be typed by anyone, and caches are particular about theirs.
        return f"limit:{self.name}:{hashlib.sha256(str(key).encode()).hexdigest()}"


def client_address(request: HttpRequest) -> str:
    """The peer's address, or for IPv6 its /64, all of which one subscriber holds."""
    try:
        address = ipaddress.ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)


def too_many_requests(request: HttpRequest, retry_after: int = 60) -> HttpResponse:
    context = {"minutes": math.ceil(retry_after / 60)}
    response = render(request, "429.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
    response["Retry-After"] = retry_after
    return response


class LimitMiddleware(MiddlewareMixin):
    """Answers a view's LimitExceeded with the 429 page."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, LimitExceeded):
            return too_many_requests(request, exception.retry_after)
        return None
