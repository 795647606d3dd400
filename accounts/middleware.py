"""What a limit, a ban and the end of a session mean for pages and sockets."""

import math
from http import HTTPStatus

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from accounts import alerts
from accounts.alerts import Alert
from core.htmx import HtmxRequest
from core.limits import MAX_BODY_BYTES, LimitExceeded
from core.views import FORM_TYPES

MAX_BODY_MEGABYTES = MAX_BODY_BYTES // (1024 * 1024)
OPEN_TO_THE_BANNED = {"account_logout", "set_language", "export_data", "delete_account"}


def too_many_requests(request: HttpRequest, retry_after: int = 60) -> HttpResponse:
    context = {"minutes": math.ceil(retry_after / 60)}
    response = render(request, "429.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
    response["Retry-After"] = retry_after
    return response


class LimitMiddleware(MiddlewareMixin):
    """Refuses a form that is too large before it is parsed, and answers LimitExceeded with the 429 page."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if request.content_type in FORM_TYPES and length.isdecimal() and float(length) > MAX_BODY_BYTES:
            status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            return render(request, "413.html", {"megabytes": MAX_BODY_MEGABYTES}, status=status)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, LimitExceeded):
            return too_many_requests(request, exception.retry_after)
        return None


class BanMiddleware(MiddlewareMixin):
    """A banned person stays logged in, so that every page can tell them why it is closed."""

    def process_view(self, request: HtmxRequest, *view: object) -> HttpResponse | None:
        if request.session.is_empty() or not (request.user.is_authenticated and request.user.is_banned):
            return None
        if request.resolver_match and request.resolver_match.view_name in OPEN_TO_THE_BANNED:
            return None
        response = render(request, "account/banned.html", status=HTTPStatus.FORBIDDEN)
        add_never_cache_headers(response)
        if request.htmx:
            response["HX-Refresh"] = "true"
        return response


class SessionEndMiddleware(MiddlewareMixin):
    """Alerts the sockets of a session that a request ends, whichever of allauth's or the admin's it is."""

    def process_request(self, request: HttpRequest) -> None:
        if request.method == "POST" and not request.session.is_empty():
            request.META[__name__] = request.session.get(SESSION_KEY), request.session.session_key

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        user_id, key = request.META.get(__name__, (None, None))
        if user_id and key != request.session.session_key:
            alerts.send(int(user_id), Alert.SESSION_ENDED)
        return response
