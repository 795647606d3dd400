"""Forms are read as UTF-8, or refused. No request chooses the codec that reads it."""

from http import HTTPStatus
from urllib.parse import unquote_to_bytes

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from core.views import MULTIPART, posts_a_form
from portal.door.refusals import is_for_api, refuse

UTF_8 = {"utf-8", "utf8", "us-ascii"}
REPLACEMENT = "\N{REPLACEMENT CHARACTER}"


class CharsetMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # Django raises whenever such a form is read, even by the page that is to report the error.
        if request.encoding:
            request.encoding = "utf-8"
        if posts_a_form(request) and not is_for_api(request) and not _is_in_utf_8(request):
            return refuse(request, HTTPStatus.BAD_REQUEST, _("Bad request"), _("Send the form in UTF-8."))
        return None


def _is_in_utf_8(request: HttpRequest) -> bool:
    """Django would put a replacement for whatever is not, and so store another name or password."""
    if (request.content_params or {}).get("charset", "utf-8").lower() not in UTF_8:
        return False
    if request.content_type == MULTIPART:
        # A file among the parts may hold any bytes, so only the fields are looked at.
        was_sent = REPLACEMENT.encode() in request.body
        return was_sent or not any(REPLACEMENT in "".join(values) for _name, values in request.POST.lists())
    try:
        unquote_to_bytes(request.body).decode()
    except UnicodeDecodeError:
        return False
    return True
