"""A refusal that needs no database, no session and no other middleware."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django_stubs_ext import StrOrPromise

from games.api.errors import Problem


def is_for_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/v1/")


def refuse(
    request: HttpRequest, status: HTTPStatus, heading: StrOrPromise, *reasons: StrOrPromise
) -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        if is_for_api(request):
            code = "unavailable" if status is HTTPStatus.SERVICE_UNAVAILABLE else "unreadable"
            response = Problem(status, code, " ".join(map(str, reasons))).response()
        else:
            context = {"status": status.value, "heading": heading, "reasons": reasons}
            response = HttpResponse(render_to_string("refusal.html", context), status=status)
    add_never_cache_headers(response)
    return response
