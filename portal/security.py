"""The Content-Security-Policy header, which Django 5.2 does not set itself."""

from collections.abc import Callable
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import sync_and_async_middleware

Handler = Callable[[HttpRequest], Any]


def policy(request: HttpRequest) -> str:
    return "; ".join(
        [
            "default-src 'self'",
            " ".join(["connect-src 'self'", *own_sockets(request)]),
            "frame-ancestors 'none'",
            "form-action 'self'",
            "base-uri 'none'",
        ]
    )


def own_sockets(request: HttpRequest) -> list[str]:
    """Older Safari does not count a page's own sockets as 'self'."""
    try:
        host = request.get_host()
    except DisallowedHost:
        return []
    # A policy has no syntax for an IPv6 literal.
    return [] if host.startswith("[") else [f"ws://{host}", f"wss://{host}"]


@sync_and_async_middleware
def content_security_policy(get_response: Handler) -> Handler:
    def protect(request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.headers.setdefault("Content-Security-Policy", policy(request))
        return response

    def middleware(request: HttpRequest) -> HttpResponseBase:
        return protect(request, get_response(request))

    async def async_middleware(request: HttpRequest) -> HttpResponseBase:
        return protect(request, await get_response(request))

    return async_middleware if iscoroutinefunction(get_response) else middleware
