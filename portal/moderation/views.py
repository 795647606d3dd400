"""The moderators' pages."""

from collections.abc import Callable
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import sanctions
from accounts.access import View
from accounts.models import MODERATE, Action, Report, User
from accounts.models.moderation import ActionQuerySet, ReportQuerySet
from core.errors import Refused
from core.views import form_page
from games.tables.domain.purposes import Purpose
from games.tables.models import Table
from games.tournaments.models import LIVE, Match, Tournament
from portal.moderation import services
from portal.moderation.evidence import Evidence
from portal.moderation.forms import ReasonForm, SanctionForm
from ratings import flows

ROWS_A_PAGE = 30
RECENT = 10


def moderators_only(view: View) -> View:
    return never_cache(login_required(permission_required(MODERATE, raise_exception=True)(view)))


@moderators_only
@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    reports = _reports_for(request).open().order_by("pk")
    return render(request, "moderation/queue.html", {"page": _page(request, reports)})


@moderators_only
@form_page
def report(request: HttpRequest, report_id: int) -> HttpResponse:
    moderator, found = cast(User, request.user), get_object_or_404(_reports_for(request), pk=report_id)
    form = ReasonForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and _done(request, form, sanctions.close_report, report=found):
        return redirect("moderation:queue")
    table = Table.objects.filter(pk=found.table_key).first()
    context = {
        "report": found,
        "evidence": table and Evidence.of(table, moderator),
        "actions": found.actions.newest_first(),
        "form": form,
    }
    return render(request, "moderation/report.html", context)


@moderators_only
@form_page
def player(request: HttpRequest, name: str) -> HttpResponse:
    found = get_object_or_404(User.objects.named(name))
    form = SanctionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        service = services.set_ban if form.cleaned_data["action"] in ("ban", "unban") else services.set_mute
        if _done(request, form, service, player=found, until=form.until):
            return redirect("moderation:player", found.username)
    context = {
        "player": found,
        "form": form,
        "reports": _reports_for(request).filter(player=found).order_by("-pk")[:RECENT],
        "actions": found.actions_received.newest_first()[:RECENT],
        "tournaments": Tournament.objects.filter(organiser=found, status__in=LIVE).order_by("due_at", "pk"),
        "tables": Table.objects.filter(seats__user=found).with_roster().order_by("-created_at")[:RECENT],
    }
    return render(request, "moderation/player.html", context)


@moderators_only
@require_safe
def tables(request: HttpRequest) -> HttpResponse:
    """Live tables, the most overdue first: a stuck one is due in the past."""
    live = Table.objects.live().with_roster().order_by("due_at", "pk")
    return render(request, "moderation/tables.html", {"page": _page(request, live)})


@moderators_only
@form_page
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    found = get_object_or_404(Table, pk=table_id)
    form = ReasonForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and _done(request, form, services.void, table=found):
        return redirect("moderation:table", table_id)
    context = {
        "evidence": Evidence.of(found, cast(User, request.user)),
        "is_in_tournament": found.purpose == Purpose.TOURNAMENT,
        "actions": _log().filter(table_key=table_id),
        "form": form,
    }
    return render(request, "moderation/table.html", context)


@moderators_only
@require_safe
def point_flows(request: HttpRequest) -> HttpResponse:
    found, counted_at = flows.one_sided_flows()
    context = {
        "flows": found,
        "counted_at": counted_at,
        "days": flows.DAYS,
        "games": flows.LEAST_GAMES,
        "least": flows.LEAST_POINTS,
        "percent": flows.LEAST_PERCENT,
    }
    return render(request, "moderation/flows.html", context)


@moderators_only
@require_safe
def pairs_games(request: HttpRequest, giver_id: int, taker_id: int) -> HttpResponse:
    giver, taker = get_object_or_404(User, pk=giver_id), get_object_or_404(User, pk=taker_id)
    keys = flows.games_between(giver, taker).values("key")
    played = Table.objects.filter(pk__in=keys).with_roster().order_by("-waiting_since", "pk")
    context = {"giver": giver, "taker": taker, "page": _page(request, played)}
    return render(request, "moderation/pair.html", context)


@moderators_only
@require_safe
def log(request: HttpRequest) -> HttpResponse:
    return render(request, "moderation/log.html", {"page": _page(request, _log())})


def _log() -> ActionQuerySet:
    replays = Match.objects.filter(voided_tables=OuterRef("table_key"))
    return Action.objects.newest_first().annotate(is_replayed=Exists(replays))


def _reports_for(request: HttpRequest) -> ReportQuerySet:
    """Nobody learns who has reported them."""
    return Report.objects.exclude(player=cast(User, request.user)).select_related("author", "player")


def _page(request: HttpRequest, rows: QuerySet[Any]) -> Page[Any]:
    return Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page"))


def _done(request: HttpRequest, form: forms.Form, service: Callable[..., None], **arguments: object) -> bool:
    """Call the service with the form's reason. A refusal becomes the form's error."""
    try:
        service(moderator=request.user, reason=form.cleaned_data["reason"], **arguments)
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return False
    messages.success(request, _("Done, and written in the log."))
    return True
