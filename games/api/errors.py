"""One shape for every error, and the status that each kind of refusal has."""

import logging
from collections.abc import Mapping
from typing import Any

from django.core import exceptions as django
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import errors as ninja
from pydantic import BaseModel, Field

from core import full_disk
from core.errors import Refused
from core.limits import LimitExceeded, client_address
from core.outage_errors import OUTAGES
from games.api import limits
from games.api.wording import faults_of
from games.tables.domain.errors import BadMove, NotSeated, Stale

logger = logging.getLogger(__name__)


class Error(BaseModel):
    code: str = Field(description="The cause, for programs.", examples=["illegal_move"])
    message: str = Field(description="The cause, for people, in the language of Accept-Language.")
    fields: dict[str, str] = Field(description="What is wrong with each field that is at fault.")


class Problem(Exception):
    """An error reply. A route raises one where no service's refusal says it."""

    def __init__(self, status: int, code: str, message: str, fields: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.error = Error(code=code, message=message, fields=dict(fields or {}))

    def response(self) -> HttpResponse:
        return JsonResponse(self.error.model_dump(), status=self.status)


def replies(success: Any, *statuses: int) -> dict[int, Any]:
    """A route's `response`: its own error statuses, and those that any call may get."""
    return {200: success} | dict.fromkeys(sorted({*statuses, 400, 401, 403, 429}), Error)


def invalid(fields: Mapping[str, str]) -> Problem:
    return Problem(422, "invalid", " ".join(f"{name}: {fault}" for name, fault in fields.items()), fields)


def too_large() -> Problem:
    message = _("The body must be at most %(count)d bytes.") % {"count": limits.MAX_BODY_BYTES}
    return Problem(413, "too_large", message)


def answer(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    """The reply to whatever a call raised. Refusals are counted, and too many become a 429."""
    if isinstance(error, LimitExceeded):
        return _slow_down(error)
    if isinstance(error, OUTAGES):
        logger.warning("The API could not answer at %r: %s", request.path, error)
        is_full = isinstance(error, full_disk.DiskFull)
        message = full_disk.FOR_PLAYERS if is_full else _("The portal failed to answer. Try again.")
        return Problem(503, "unavailable", str(message)).response()
    if (problem := _problem_of(error)) is None:
        logger.exception("The API failed at %r", request.path)
        return Problem(500, "server_error", _("The portal failed to answer. Try again.")).response()
    try:
        if user := getattr(request, "auth", None):
            limits.REFUSALS.spend(user.pk)
        elif problem.status == 401:
            limits.FAILED_LOGINS.spend(client_address(request))
    except LimitExceeded as exceeded:
        return _slow_down(exceeded)
    response = problem.response()
    if problem.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _slow_down(exceeded: LimitExceeded) -> HttpResponse:
    message = _("Too many requests of this kind. Try again in %(seconds)d s.")
    response = Problem(429, "rate_limited", message % {"seconds": exceeded.retry_after}).response()
    response["Retry-After"] = exceeded.retry_after
    return response


def _problem_of(error: object) -> Problem | None:
    match error:
        # Ninja wraps whatever the parser raises.
        case (Problem() as problem) | ninja.HttpError(__cause__=Problem() as problem):
            return problem
        case Stale():
            return Problem(409, "stale", str(error))
        case BadMove():
            return Problem(422, "illegal_move", str(error))
        case NotSeated():
            return Problem(403, "not_seated", str(error))
        case Refused(field=""):
            return Problem(409, "refused", str(error))
        case Refused():
            return Problem(422, "refused", str(error), {error.field: str(error)})
        case django.ValidationError():
            faults = error.message_dict if hasattr(error, "error_dict") else {"body": error.messages}
            return invalid({name: " ".join(messages) for name, messages in faults.items()})
        case ninja.ValidationError():
            return invalid(faults_of(error.errors))
        case ninja.AuthenticationError():
            message = _("Send a valid token in the header “Authorization: Bearer TOKEN”.")
            return Problem(401, "unauthorized", message)
        case django.PermissionDenied():
            return Problem(403, "forbidden", str(error) or _("Your account may not do this."))
        case Http404() | django.ObjectDoesNotExist():
            return Problem(404, "not_found", _("There is nothing at this address."))
        case django.RequestDataTooBig():
            return too_large()
        case django.TooManyFieldsSent():
            return Problem(400, "unreadable", _("The query has too many parameters."))
    return None
