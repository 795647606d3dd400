"""Telling from a request's headers that a host name, a proxy or a tunnel has not been set up.

The headers only choose the words of a refusal. Nothing is let in on their account.
"""

import logging
from collections.abc import Mapping
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port, validate_host
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from portal import hosts
from portal.door.refusals import is_for_api, refuse

HEADING = _("The portal is not set up for this address")
UNKNOWN_HOST = _("If you run it, add this address’s name to THOUSAND_HOSTS and restart it.")
UNKNOWN_PROXY = _(
    "It is reached by HTTPS through a proxy or a tunnel. If you run it, set THOUSAND_PROXY=1 and restart it."
)
REWRITTEN_HOST = _(
    "A proxy or a tunnel has changed the Host header. If you run the portal, make the proxy pass that "
    "header on as it came, with its port, and put the public name in THOUSAND_HOSTS."
)
SILENT_PROXY = _(
    "THOUSAND_PROXY is set, but the request came without “X-Forwarded-Proto: https”. If you run the portal, "
    "make the proxy send that header, or unset THOUSAND_PROXY if there is no proxy."
)

SAFE_METHODS = {"GET", "HEAD", "OPTIONS", "TRACE"}
PROXY_HEADERS = ["x-forwarded-for", "x-forwarded-host", "x-real-ip", "forwarded", "via"]
SENT_TO_HTTPS = "sent_to_https"

Headers = Mapping[str, str]

logger = logging.getLogger(__name__)


class ProxyMiddleware(MiddlewareMixin):
    """Answers in place of Django's bare 400, its failed CSRF check, or its endless redirects to HTTPS."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        headers = {"host": request.META["SERVER_NAME"]} | {k.lower(): v for k, v in request.headers.items()}
        if settings.BEHIND_PROXY and not request.is_secure() and _would_loop(request):
            return _refuse(request, HTTPStatus.BAD_REQUEST, [SILENT_PROXY, *faults(headers)])
        if not _is_known(headers["host"]):
            return _refuse(request, HTTPStatus.BAD_REQUEST, faults(headers))
        # The API has no cookies, and so does not care where a call comes from.
        if is_for_api(request) or not (found := faults(headers)):
            return None
        if request.method not in SAFE_METHODS and "origin" in headers:
            return _refuse(request, HTTPStatus.FORBIDDEN, found)
        # A page's socket would be refused too, and could not say why.
        if REWRITTEN_HOST in found:
            return _refuse(request, HTTPStatus.BAD_REQUEST, found)
        report(headers["host"], found)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_redirect = response.status_code == HTTPStatus.MOVED_PERMANENTLY
        if settings.BEHIND_PROXY and not request.is_secure() and is_redirect:
            # A secure cookie travels only by HTTPS. If it comes back in a plain request, that is a loop.
            response.set_cookie(SENT_TO_HTTPS, "1", max_age=10, secure=True, httponly=True, samesite="Lax")
            add_never_cache_headers(response)
            if "X-Forwarded-Proto" not in request.headers:
                report(request.headers.get("Host", ""), [SILENT_PROXY])
        return response


def faults(headers: Headers) -> list[StrOrPromise]:
    """What the host has to change. The headers' names are in lower case."""
    host, origin = headers.get("host", ""), headers.get("origin", "")
    found: list[StrOrPromise] = []
    if _is_rewritten(headers):
        found.append(REWRITTEN_HOST)
    elif not _is_known(host):
        found.append(UNKNOWN_HOST)
    scheme = origin.partition(":")[0] or headers.get("x-forwarded-proto")
    if not settings.BEHIND_PROXY and scheme == "https" and (found or origin in ("", f"https://{host}")):
        found.append(UNKNOWN_PROXY)
    return found


def report(host: str, found: list[StrOrPromise]) -> None:
    with translation.override(None):
        advice = " ".join(map(str, found))
    logger.warning("The portal is not set up for a request to %r. %s", host, advice)


def _refuse(request: HttpRequest, status: HTTPStatus, found: list[StrOrPromise]) -> HttpResponse:
    report(request.headers.get("Host", ""), found)
    return refuse(request, status, HEADING, *found)


def _would_loop(request: HttpRequest) -> bool:
    is_proxied = any(name in request.headers for name in PROXY_HEADERS)
    return (
        SENT_TO_HTTPS in request.COOKIES
        or request.headers.get("Origin", "").startswith("https://")
        or (is_proxied and "X-Forwarded-Proto" not in request.headers)
    )


def _is_rewritten(headers: Headers) -> bool:
    """Whether the browser asked for another host than the one in Host, and not from a stranger's page."""
    host, asked = headers.get("host", "").lower(), headers.get("origin", "").partition("://")[2].lower()
    if not asked:
        forwarded = headers.get("x-forwarded-host", host).partition(",")[0]
        return _name(forwarded) != _name(host)
    if asked == host:
        return False
    if site := headers.get("sec-fetch-site"):
        return site == "same-origin"
    # Browsers send no such header with a socket, or in plain HTTP.
    return not hosts.is_local(_name(asked)) and (_is_known(asked) or hosts.is_local(_name(host)))


def _is_known(host: str) -> bool:
    return bool(_name(host)) and validate_host(_name(host), settings.ALLOWED_HOSTS)


def _name(host: str) -> str:
    return split_domain_port(host)[0]
