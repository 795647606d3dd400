"""What a person sees when their form is not acted on."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HTMX_STOP_POLLING, reswap, retarget

from accounts.submissions.stamps import STAMPS


def already_sent(request: HttpRequest) -> HttpResponse:
    return _conflict(request, "account/already_sent.html")


def send_again(request: HttpRequest) -> HttpResponse:
    """Says who is logged in now, and holds all that was typed, to be sent with one press."""
    entries = [(name, each) for name, values in request.POST.lists() if name not in STAMPS for each in values]
    return _conflict(request, "account/send_again.html", entries=entries, files=list(request.FILES))


def reload_notice(request: HttpRequest) -> HttpResponse:
    """For htmx: a notice over the page, which stays as it is and stops polling."""
    response = render(request, "account/send_again.html#notice", status=HTMX_STOP_POLLING)
    return reswap(retarget(response, "#stale-page"), "innerHTML")


def _conflict(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    referrer = request.headers.get("Referer", "")
    back = referrer if url_has_allowed_host_and_scheme(referrer, request.get_host()) else "/"
    response = render(request, template, {"back": back, **context}, status=HTTPStatus.CONFLICT)
    add_never_cache_headers(response)
    return response
