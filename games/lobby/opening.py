"""The views that open a table: in one tap, or by the form."""

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.clubs.access import membership_asked_for
from accounts.guests import NeedsAccount, ensure_player
from accounts.models import Membership
from core.errors import Refused
from core.languages import asked_for
from core.views import form_page
from games.lobby import club_tables, saved_rules, setups
from games.lobby.models import Company, SavedRules, TableSetup
from games.lobby.table_form import TableForm
from games.tables import services
from games.tables.models import Preset, Status, Table
from games.tables.web.client_seeds import client_seed_in
from games.tables.web.guards import table_action
from games.tables.web.views import chosen_level


@table_action
def play_now(request: HttpRequest) -> HttpResponse:
    """The game is rated only if the page has said so. A `level` is remembered, and a `short` game is not."""
    level = chosen_level(request) if "level" in request.POST else None
    host = ensure_player(request)
    setup = setups.setup_of(host, Company.COMPUTERS, asked_for(request))
    if level:
        setup = setups.against(setup, level)
        setups.remember(user=host, preset=setup.preset, seats=setup.seats, terms=setup.terms)
    if "short" in request.POST:
        if (short := setups.shortened(setup)) is None:
            raise Refused(_("Short games are no longer offered."))
        setup = short
    is_rated = "rated" in request.POST
    return redirect(setups.open_setup(host=host, setup=setup, is_rated=is_rated, **client_seed_in(request)))


@table_action
def play_with_friends(request: HttpRequest) -> HttpResponse:
    host = ensure_player(request)
    setup, is_rated = setups.setup_of(host, Company.FRIENDS, asked_for(request)), "rated" in request.POST
    return redirect(setups.open_setup(host=host, setup=setup, is_rated=is_rated, **client_seed_in(request)))


@table_action
def invite(request: HttpRequest) -> HttpResponse:
    """From a profile or the list of friends: to the table at which the inviter waits, or else a new one."""
    host, invitee = ensure_player(request), services.invitee_named(request.POST.get("invite", ""))
    waiting = Table.objects.filter(status=Status.WAITING).seating(host).order_by("-waiting_since")
    with transaction.atomic():
        table = waiting.filter(seats__invitee=invitee).first() or waiting.with_open_seat().first()
        setup = setups.setup_of(host, Company.FRIENDS, asked_for(request))
        table = table or setups.open_setup(host=host, setup=setup, is_rated=False, **client_seed_in(request))
        services.invite(table_id=table.pk, user=host, invitee=invitee)
    return redirect(table)


@form_page
def new_table(request: HttpRequest, preset_id: int | None = None) -> HttpResponse:
    """`?with=` a company starts the form from the last setup for it, and `?rules=` from saved rules.

    `?club=` opens one of a club's tables, and starts from its rules.
    """
    presets = list(Preset.objects.offered_to(asked_for(request)))
    preset = next((each for each in presets if preset_id in (None, each.pk)), None)
    if preset is None:
        messages.error(request, _("That preset is no longer offered. Choose another."))
        return redirect(reverse("lobby:new", query=request.GET))
    own = membership_asked_for(request)
    form, rules = _form_and_rules(request, preset, own)
    needs_account = False
    if form.is_valid():
        host, terms = ensure_player(request), form.terms
        try:
            if name := form.cleaned_data["rules_name"]:
                rules = saved_rules.save_rules(
                    user=host, name=name, preset=preset, conventions=terms.conventions
                )
            if not form.only_saves_rules:
                return _act_in_club(request, form, own) if own else _open(request, form)
            # No redirect, so that the seats and the clock stay as they were chosen.
            messages.success(request, _("The rules are saved as “%(name)s”.") % {"name": name})
        except Refused as refusal:
            form.refuse(refusal.field, str(refusal))
            needs_account = isinstance(refusal, NeedsAccount)
    context = {
        "form": form,
        "preset": preset,
        "presets": presets,
        "saved": _saved_by(request),
        "rules": rules,
        "needs_account": needs_account,
        "own": own,
    }
    return render(request, "lobby/new_table.html", context)


def _open(request: HttpRequest, form: TableForm) -> HttpResponse:
    host, seeds = ensure_player(request), client_seed_in(request)
    return redirect(
        setups.open_and_remember(host=host, preset=form.preset, seats=form.seats, terms=form.terms, **seeds)
    )


def _act_in_club(request: HttpRequest, form: TableForm, own: Membership) -> HttpResponse:
    club, user, terms = own.club, own.user, form.terms
    if "adopt" in request.POST:
        club_tables.set_terms(club=club, user=user, preset=form.preset, size=len(form.seats), terms=terms)
        return redirect(club)
    seeds = client_seed_in(request)
    return redirect(
        club_tables.open_club_table(
            club=club, host=user, seats=form.seats, terms=terms, in_browser=True, **seeds
        )
    )


def _form_and_rules(
    request: HttpRequest, preset: Preset, own: Membership | None
) -> tuple[TableForm, SavedRules | None]:
    company = request.GET.get("with", "")
    setup: TableSetup | None = None
    if own:
        setup = club_tables.setup_of(own.club, asked_for(request))
    elif company in Company.values:
        setup = setups.setup_of(request.user, Company(company), asked_for(request))
    if "rules" in request.GET or not setup or setup.preset != preset:
        rules = next((each for each in _saved_by(request) if str(each.pk) == request.GET.get("rules")), None)
        conventions = rules.conventions if rules else None
    else:
        rules, conventions = setup.saved_as, setup.conventions
    data = request.POST if request.method == "POST" else None
    return TableForm(data, preset=preset, conventions=conventions, setup=setup), rules


def _saved_by(request: HttpRequest) -> QuerySet[SavedRules]:
    return SavedRules.objects.filter(user=request.user.pk).select_related("preset")


@require_POST
def delete_rules(request: HttpRequest, rules_id: int) -> HttpResponse:
    saved_rules.delete_rules(user_id=request.user.pk, rules_id=rules_id)
    return redirect(reverse("lobby:new", query=request.GET))
