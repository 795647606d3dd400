"""The pages that anyone may see, and what an entrant may do."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import F, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import ensure_player
from core.errors import Refused
from core.views import form_page
from games.tournaments import export, services
from games.tournaments.forms import JoiningForm
from games.tournaments.models import LIVE, ORGANISE, RUNNING, Entry, Status, Tournament
from games.tournaments.pages.tournament import TournamentPage
from games.tournaments.pages.withdrawal import Loss

MOST_LISTED = 100
PAST_A_PAGE = 15


def find(request: HttpRequest, tournament_id: str) -> Tournament:
    return get_object_or_404(Tournament.objects.open_to(request.user), pk=tournament_id)


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


@require_safe
@never_cache
def calendar(request: HttpRequest) -> HttpResponse:
    tournaments = Tournament.objects.listed_for(request.user).with_entrant_count()
    winners = Prefetch("entries", Entry.objects.on_podium().ranked().filter(rank=1), to_attr="winners")
    past = tournaments.exclude(status__in=LIVE).order_by("-finished_at").prefetch_related(winners)
    own = Entry.objects.of(request.user.pk).playing().filter(tournament__status__in=LIVE)
    context = {
        "running": tournaments.filter(status__in=RUNNING).order_by("-started_at")[:MOST_LISTED],
        "coming": tournaments.filter(status=Status.COMING).order_by(F("due_at").asc(nulls_first=True))[
            :MOST_LISTED
        ],
        "page": Paginator(past, PAST_A_PAGE).get_page(request.GET.get("page")),
        "entered": set(own.values_list("tournament_id", flat=True)),
        "may_organise": request.user.has_perm(ORGANISE),
    }
    return render(request, "tournaments/calendar.html", context)


@require_safe
@never_cache
def tournament_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = find(request, tournament_id)
    view = TournamentPage(tournament, request.user, request.GET, f"{request.scheme}://{request.get_host()}")
    return render(request, "tournaments/tournament.html", {"tournament": tournament, "view": view})


@require_safe
@never_cache
def standings_csv(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = find(request, tournament_id)
    return export.download(str(tournament), export.standings(tournament))


@require_POST
def join(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = find(request, tournament_id)
    if not (form := JoiningForm(request.POST)).is_valid():
        raise BadRequest
    with telling_refusals(request):
        services.join(tournament_id=tournament.pk, user=ensure_player(request), **form.cleaned_data)
    return redirect(tournament)


@require_POST
def check_in(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = find(request, tournament_id)
    with telling_refusals(request):
        services.check_in(tournament_id=tournament.pk, user_id=request.user.pk)
    return redirect(tournament)


@form_page
def withdraw(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = find(request, tournament_id)
    if request.method != "POST":
        entry = tournament.entries.of(request.user.pk).filter(has_withdrawn=False, is_removed=False).first()
        if entry is None or not tournament.is_live:
            return redirect(tournament)
        return render(
            request, "tournaments/ask/withdraw.html", {"tournament": tournament, "loss": Loss.of(entry)}
        )
    with telling_refusals(request):
        services.withdraw(
            tournament_id=tournament.pk, user_id=request.user.pk, expects_refund="refund" in request.POST
        )
        messages.success(request, _("You have withdrawn from the tournament."))
    return redirect(tournament)
