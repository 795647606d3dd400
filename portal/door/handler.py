"""Django's ASGI handler, which answers even a request that it cannot make an object of."""

from http import HTTPStatus
from typing import IO, Any

from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse


class Handler(ASGIHandler):
    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        """A charset in Content-Type is looked up, and the query parsed, before any middleware runs.

        Django has no documented hook this early. tests/portal/test_runtime.py checks that this one is called.
        """
        try:
            return super().create_request(scope, body_file)
        except (ValueError, SuspiciousOperation):
            words = "The request's Content-Type or query cannot be read. Send it in UTF-8.\n"
            return None, HttpResponse(words, content_type="text/plain", status=HTTPStatus.BAD_REQUEST)
