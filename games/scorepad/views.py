from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.clubs.access import membership_asked_for
from accounts.guests import ensure_player
from accounts.models import Club
from core.errors import Refused
from core.languages import asked_for
from core.views import form_page
from games.lobby.club_tables import setup_of
from games.scorepad import services
from games.scorepad.forms import DealForm, NewPadForm
from games.scorepad.models import Scorepad
from games.scorepad.page import PadPage
from games.tables.web.guards import COSTLY_PAGES

MOST_LISTED = 20


def pad_action(view: Callable[[HttpRequest, Scorepad], Scorepad | None]) -> Callable[..., HttpResponse]:
    """A POST that leads back to the scorepad, or on to another, with any refusal as a message."""

    @require_POST
    @wraps(view)
    def action(request: HttpRequest, pad_id: str) -> HttpResponse:
        pad = _find(request, pad_id)
        try:
            return redirect(view(request, pad) or pad)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(pad)

    return action


@form_page
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    own, languages = membership_asked_for(request), asked_for(request)
    club = own.club if own else None
    form = NewPadForm(request.POST if request.method == "POST" else None, languages=languages, club=club)
    if form.is_valid():
        user, preset = ensure_player(request), form.cleaned_data["preset"]
        rules = setup_of(club, languages) if club and not preset else preset
        try:
            return redirect(
                services.open_scorepad(
                    user=user,
                    players=form.players,
                    conventions=rules.conventions,
                    preset=preset or rules.preset,
                    club=club,
                )
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
    pads = Scorepad.objects.kept_by(request.user.pk).prefetch_related("columns").order_by("-changed_at")
    context = {"form": form, "club": club, "pads": () if club else pads[:MOST_LISTED]}
    return render(request, "scorepad/start.html", context)


@require_safe
@never_cache
@COSTLY_PAGES.guard
def pad(request: HttpRequest, pad_id: str) -> HttpResponse:
    key = request.GET.get("keep", "")
    pad = _find(request, pad_id, key or request.GET.get("watch", ""))
    club = Club.objects.of(request.user.pk).filter(pk=pad.club_id).first() if pad.club_id else None
    page, link = _page(request, pad), request.build_absolute_uri(pad.watching_path)
    context = {
        "pad": pad,
        "page": page,
        "link": link,
        "club": club,
        "keepers_link": request.build_absolute_uri(
            reverse("scorepad:pad", args=[pad.pk], query={"keep": pad.key})
        )
        if page.may_write
        else "",
        "offered_key": key if pad.has_key(key) and not page.may_write and (club or not pad.club_id) else "",
    }
    return render(request, "scorepad/pad.html", context)


@pad_action
def keep(request: HttpRequest, pad: Scorepad) -> None:
    services.add_keeper(pad_id=pad.pk, user=ensure_player(request), key=request.POST.get("key", ""))


@require_POST
def enter_deal(request: HttpRequest, pad_id: str) -> HttpResponse:
    """For static/js/scorepad/outbox.js. It gets the new sheet, or 422 and the reason as plain text."""
    pad = _find(request, pad_id)
    form = DealForm(request.POST, sheet=pad.sheet)
    try:
        if not form.is_valid():
            raise Refused(str(next(iter(form.errors.values()))[0]))
        number, replaces, result = form.cleaned_data["deal"], form.cleaned_data["replaces"], form.result()
        if replaces is None and services.was_just_entered(pad, number, result):
            raise Refused(
                _("This is the same as deal %(number)d, which was entered a moment ago.")
                % {"number": number - 1}
            )
        pad = services.enter_deal(
            pad_id=pad_id, user_id=request.user.pk, number=number, result=result, replaces=replaces
        )
    except Refused as refusal:
        return HttpResponse(str(refusal), "text/plain; charset=utf-8", HTTPStatus.UNPROCESSABLE_ENTITY)
    return render(request, "scorepad/pad.html#live", {"pad": pad, "page": _page(request, pad)})


@pad_action
def remove_last_deal(request: HttpRequest, pad: Scorepad) -> None:
    version = request.POST.get("version", "")[:9]
    services.remove_last_deal(
        pad_id=pad.pk, user_id=request.user.pk, version=int(version) if version.isdecimal() else 0
    )


@pad_action
def stop(request: HttpRequest, pad: Scorepad) -> None:
    services.stop(pad_id=pad.pk, user_id=request.user.pk, is_stopped="go_on" not in request.POST)


@pad_action
def again(request: HttpRequest, pad: Scorepad) -> Scorepad:
    """The same company and rules, with the next player dealing first."""
    if not (request.user.is_authenticated and _page(request, pad).may_write):
        raise services.NotKeeper
    first, *others = (
        services.ACCOUNT + each.user.username if each.user else each.name for each in pad.columns.all()
    )
    return services.open_scorepad(
        user=request.user,
        players=[*others, first],
        conventions=pad.conventions,
        preset=pad.preset,
        club=pad.club,
    )


def _find(request: HttpRequest, pad_id: str, key: str = "") -> Scorepad:
    return get_object_or_404(Scorepad.objects.open_to(request.user.pk, key), pk=pad_id)


def _page(request: HttpRequest, pad: Scorepad) -> PadPage:
    return PadPage(pad, may_write=Scorepad.objects.kept_by(request.user.pk).filter(pk=pad.pk).exists())
