"""The page for a full disk."""

import time
from http import HTTPStatus

from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from core import full_disk
from portal.door.refusals import refuse

# Django answers 400 when it cannot save a session.
FAILURES = {HTTPStatus.INTERNAL_SERVER_ERROR, HTTPStatus.BAD_REQUEST}


class FullDiskMiddleware(MiddlewareMixin):
    """Goes by the response, because an error in other middleware never reaches `process_exception`."""

    def process_request(self, request: HttpRequest) -> None:
        request.META[__name__] = time.monotonic()

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.status_code in FAILURES and full_disk.has_refused_since(request.META[__name__]):
            return refuse(
                request, HTTPStatus.SERVICE_UNAVAILABLE, _("The disk is full"), full_disk.FOR_PLAYERS
            )
        return response
