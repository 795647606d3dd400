"""An organiser's forms and buttons."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial, wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import View, registered_only
from accounts.clubs.access import membership_asked_for
from accounts.models import User
from core.errors import Refused
from core.views import form_page
from games.tournaments import services
from games.tournaments.forms import (
    AnnouncementForm,
    CancellationForm,
    ComputersForm,
    CorrectionForm,
    EditForm,
    ReasonForm,
    TournamentForm,
)
from games.tournaments.models import ORGANISE, Tournament
from games.tournaments.services.organising import objection_to_correcting
from games.tournaments.views.players import find, telling_refusals

EXTRA_TIME = timedelta(minutes=5)


class OrganiserRequest(HttpRequest):
    user: User


def managers_only(view: View) -> View:
    """Turns the address's id into the tournament, for somebody who manages it."""

    @registered_only
    @wraps(view)
    def guarded(request: HttpRequest, tournament_id: str, **parts: Any) -> Any:
        tournament = find(request, tournament_id)
        if not tournament.is_managed_by(request.user):
            raise PermissionDenied
        return view(request, tournament, **parts)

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
    """Show a form until `act` accepts its data, and then go to the tournament."""
    if form.is_valid():
        try:
            return redirect(act(**form.cleaned_data) or context["tournament"])
        except Refused as refusal:
            form.add_error(refusal.field or None, str(refusal))
        except ValidationError as error:
            form.add_error(None, error)
    return render(request, f"tournaments/ask/{page}.html", {"form": form, **context})


@form_page
@registered_only
def create(request: OrganiserRequest) -> HttpResponse:
    own = membership_asked_for(request)
    if not (own.is_leader if own else request.user.has_perm(ORGANISE)):
        raise PermissionDenied
    club = own.club if own else None
    act = partial(services.create, organiser=request.user, club=club)
    return ask(request, "plan", TournamentForm(sent(request), is_in_club=bool(club)), act, club=club)


@form_page
@managers_only
def edit(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    if not tournament.is_coming:
        messages.error(request, _("A tournament can be changed only before it starts."))
        return redirect(tournament)
    act = partial(services.edit, tournament_id=tournament.pk, author=request.user)
    return ask(request, "plan", EditForm(sent(request), instance=tournament), act, tournament=tournament)


@form_page
@managers_only
def announce(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    act = partial(services.announce, tournament_id=tournament.pk, author=request.user)
    return ask(request, "announce", AnnouncementForm(sent(request)), act, tournament=tournament)


@form_page
@managers_only
def add_computers(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    act = partial(services.add_computers, tournament_id=tournament.pk)
    return ask(request, "computers", ComputersForm(sent(request)), act, tournament=tournament)


@form_page
@managers_only
def remove(request: OrganiserRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, pk=entry_id)
    act = partial(services.remove, tournament_id=tournament.pk, entry_id=entry.pk, author=request.user)
    return ask(request, "remove", ReasonForm(sent(request)), act, tournament=tournament, entry=entry)


@form_page
@managers_only
def correct(request: OrganiserRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(tournament.matches, pk=match_id)
    # Before the form, which shows the scores: a sealed table's are closed to the organiser too.
    if objection := objection_to_correcting(tournament, match):
        messages.error(request, objection)
        return redirect(tournament)
    act = partial(services.correct, tournament_id=tournament.pk, match_id=match.pk, author=request.user)
    return ask(
        request,
        "correct",
        CorrectionForm(sent(request), match=match),
        act,
        tournament=tournament,
        match=match,
    )


@form_page
@registered_only
def cancel(request: OrganiserRequest, tournament_id: str) -> HttpResponse:
    tournament = find(request, tournament_id)
    if not tournament.may_be_cancelled_by(request.user):
        raise PermissionDenied
    form = (CancellationForm if tournament.repeat and tournament.is_coming else ReasonForm)(sent(request))
    act = partial(services.cancel, tournament_id=tournament.pk, author=request.user)
    return ask(request, "cancel", form, act, tournament=tournament)


@require_POST
@managers_only
def control(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    """The buttons that need no form."""
    with telling_refusals(request):
        match request.POST.get("action", "").split():
            case ["start"]:
                services.start(tournament_id=tournament.pk)
            case ["pause"]:
                services.pause(tournament_id=tournament.pk)
            case ["resume"]:
                services.resume(tournament_id=tournament.pk)
            case ["add-time"]:
                mark = request.POST.get("timer", "")
                services.add_time(tournament_id=tournament.pk, extra=EXTRA_TIME, timer_mark=mark)
            case ["end-break", number]:
                services.end_break(tournament_id=tournament.pk, after_round=_whole(number))
            case ["check-in", user_id]:
                services.check_in(tournament_id=tournament.pk, user_id=_whole(user_id))
            case _unknown:
                raise BadRequest
    return redirect(reverse("tournaments:tournament", args=[tournament.pk], query=request.GET))


def _whole(text: str) -> int:
    try:
        return int(text)
    except ValueError as error:
        raise BadRequest from error
