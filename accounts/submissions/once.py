"""A form takes effect once, however often it is sent. A repeat waits for the first answer, and gets it."""

import asyncio
import logging
from collections.abc import Callable
from copy import deepcopy
from http import HTTPStatus
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.decorators import sync_and_async_middleware
from django.utils.deprecation import MiddlewareMixin

from accounts.middleware import too_many_requests
from accounts.submissions import answers, claims, pages
from accounts.submissions.intentions import Intention, is_from_a_form
from core.limits import Limit, LimitExceeded, client_address

FORMS = Limit("forms", count=1200, seconds=60)
# Where a request keeps the intention that it has claimed, or the answer that it repeats.
CLAIMED, REPEATED = f"{__name__}.claimed", f"{__name__}.repeated"

Handler = Callable[[HttpRequest], Any]

logger = logging.getLogger(__name__)


@sync_and_async_middleware
def see_forms_through(get_response: Handler) -> Handler:
    """A second tap hangs up on the first request, and Django then cancels it between the view and the
    middleware. The form would have acted, with neither its session nor its answer saved.
    """

    async def middleware(request: HttpRequest) -> Any:
        if not is_from_a_form(request):
            return await get_response(request)
        answering = asyncio.ensure_future(get_response(request))
        try:
            return await asyncio.shield(answering)
        except asyncio.CancelledError:
            await asyncio.wait([answering])
            raise

    return middleware if iscoroutinefunction(get_response) else get_response


class OnceMiddleware(MiddlewareMixin):
    """It stands outside every middleware that sets a cookie, so that the answer it keeps is whole."""

    def process_view(self, request: HttpRequest, view: object, *arguments: object) -> HttpResponse | None:
        if getattr(view, "csrf_exempt", False) or not (intention := Intention.of(request)):
            return None
        try:
            FORMS.spend(client_address(request))
        except LimitExceeded as excess:
            return too_many_requests(request, excess.retry_after)
        sealed = claims.claim(intention.digest)
        if sealed is None:
            request.META[CLAIMED] = intention
            return None
        if first := answers.unseal(request, sealed, intention.cipher):
            request.META[REPEATED] = first
            return deepcopy(first)
        return pages.already_sent(request)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if intention := request.META.pop(CLAIMED, None):
            try:
                _keep(intention, request, response)
            except DatabaseError as error:
                logger.warning("A form's answer could not be kept for its repeats: %s", error)
        # The untouched copy: on the way out, a session that the first request ended has lost its cookie.
        first: HttpResponseBase = request.META.pop(REPEATED, response)
        return first


def _keep(intention: Intention, request: HttpRequest, response: HttpResponseBase) -> None:
    if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR or not isinstance(response, HttpResponse):
        # It may have acted before it failed.
        claims.settle(intention.digest, b"")
    elif response.status_code >= HTTPStatus.BAD_REQUEST:
        # It was turned away, by the CSRF check perhaps, and may be tried again.
        claims.release(intention.digest)
    else:
        claims.settle(intention.digest, answers.seal(request, response, intention.cipher))
