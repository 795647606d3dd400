"""An organiser's forms and buttons."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial, wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import BadRequest, PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import View, registered_only
from accounts.models import User
from core.errors import Refused
from games.tournaments import services
from games.tournaments.forms import (
    AnnouncementForm,
    CancellationForm,
    ComputersForm,
    CorrectionForm,
    EditForm,
    EventForm,
    ReasonForm,
)
from games.tournaments.models import ORGANISE, Tournament
from games.tournaments.services.organising import objection_to_correcting
from games.tournaments.views.players import telling_refusals

EXTRA_TIME = timedelta(minutes=5)

form_page = require_http_methods(["GET", "HEAD", "POST"])


class OrganiserRequest(HttpRequest):
    user: User


def managers_only(view: View) -> View:
    """Turns the address's id into the event, for somebody who manages it."""

    @registered_only
    @wraps(view)
    def guarded(request: HttpRequest, tournament_id: str, **parts: Any) -> Any:
        event = get_object_or_404(Tournament, pk=tournament_id)
        if not event.is_managed_by(request.user):
            raise PermissionDenied
        return view(request, event, **parts)

    return guarded


def sent(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def ask(
    request: HttpRequest,
    page: str,
    form: forms.BaseForm,
    act: Callable[..., Tournament | None],
    **context: Any,
) -> HttpResponse:
    """Show a form until `act` accepts its data, and then go to the event."""
    if form.is_valid():
        try:
            return redirect(act(**form.cleaned_data) or context["event"])
        except Refused as refusal:
            form.add_error(refusal.field or None, str(refusal))
        except ValidationError as error:
            form.add_error(None, error)
    return render(request, f"tournaments/ask/{page}.html", {"form": form, **context})


@form_page
@registered_only
@permission_required(ORGANISE, raise_exception=True)
def create(request: OrganiserRequest) -> HttpResponse:
    return ask(request, "plan", EventForm(sent(request)), partial(services.create, organiser=request.user))


@form_page
@managers_only
def edit(request: OrganiserRequest, event: Tournament) -> HttpResponse:
    if not event.is_coming:
        messages.error(request, _("A tournament can be changed only before it starts."))
        return redirect(event)
    act = partial(services.edit, tournament_id=event.pk, author=request.user)
    return ask(request, "plan", EditForm(sent(request), instance=event), act, event=event)


@form_page
@managers_only
def announce(request: OrganiserRequest, event: Tournament) -> HttpResponse:
    act = partial(services.announce, tournament_id=event.pk, author=request.user)
    return ask(request, "announce", AnnouncementForm(sent(request)), act, event=event)


@form_page
@managers_only
def add_computers(request: OrganiserRequest, event: Tournament) -> HttpResponse:
    act = partial(services.add_computers, tournament_id=event.pk)
    return ask(request, "computers", ComputersForm(sent(request)), act, event=event)


@form_page
@managers_only
def remove(request: OrganiserRequest, event: Tournament, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(event.entries, pk=entry_id)
    act = partial(services.remove, tournament_id=event.pk, entry_id=entry.pk, author=request.user)
    return ask(request, "remove", ReasonForm(sent(request)), act, event=event, entry=entry)


@form_page
@managers_only
def correct(request: OrganiserRequest, event: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(event.matches, pk=match_id)
    # Before the form, which shows the scores: a sealed table's are closed to the organiser too.
    if objection := objection_to_correcting(event, match):
        messages.error(request, objection)
        return redirect(event)
    act = partial(services.correct, tournament_id=event.pk, match_id=match.pk, author=request.user)
    return ask(request, "correct", CorrectionForm(sent(request), match=match), act, event=event, match=match)


@form_page
@registered_only
def cancel(request: OrganiserRequest, tournament_id: str) -> HttpResponse:
    event = get_object_or_404(Tournament, pk=tournament_id)
    if not event.may_be_cancelled_by(request.user):
        raise PermissionDenied
    form = (CancellationForm if event.repeat and event.is_coming else ReasonForm)(sent(request))
    act = partial(services.cancel, tournament_id=event.pk, author=request.user)
    return ask(request, "cancel", form, act, event=event)


@require_POST
@managers_only
def control(request: OrganiserRequest, event: Tournament) -> HttpResponse:
    """The buttons that need no form."""
    with telling_refusals(request):
        match request.POST.get("action", "").split():
            case ["start"]:
                services.start(tournament_id=event.pk)
            case ["pause"]:
                services.pause(tournament_id=event.pk)
            case ["resume"]:
                services.resume(tournament_id=event.pk)
            case ["add-time"]:
                mark = request.POST.get("timer", "")
                services.add_time(tournament_id=event.pk, extra=EXTRA_TIME, timer_mark=mark)
            case ["end-break", number]:
                services.end_break(tournament_id=event.pk, after_round=_whole(number))
            case ["check-in", user_id]:
                services.check_in(tournament_id=event.pk, user_id=_whole(user_id))
            case _unknown:
                raise BadRequest
    return redirect(reverse("tournaments:event", args=[event.pk], query=request.GET))


def _whole(text: str) -> int:
    try:
        return int(text)
    except ValueError as error:
        raise BadRequest from error
