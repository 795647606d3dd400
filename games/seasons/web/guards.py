"""What every view of a club shares."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from accounts import clubs
from accounts.models import Membership
from core.errors import Refused

View = Callable[..., HttpResponse]


def members_only(view: View) -> View:
    """Turns the address's id into the reader's membership. A refusal is shown on the club's page."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, club_id: str, **route: Any) -> HttpResponse:
        try:
            return view(request, clubs.membership_of(request.user.pk, club_id), **route)
        except ObjectDoesNotExist as error:
            raise Http404 from error
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("clubs:club", club_id)

    return guarded


def leaders_only(view: View) -> View:
    @members_only
    @wraps(view)
    def guarded(request: HttpRequest, own: Membership, **route: Any) -> HttpResponse:
        if not own.is_leader:
            raise PermissionDenied
        return view(request, own, **route)

    return guarded
