from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from accounts.guests import ensure_player
from core.errors import Refused
from core.languages import asked_for
from games.lobby import matching, standing_by
from games.lobby.board import Board
from games.lobby.forms import FilterForm
from games.tables import services
from games.tables.domain.combinations import usual_size
from games.tables.domain.reasons import CasualReason
from games.tables.models import Preset
from games.tables.services.seating import why_unrated
from games.tables.web.client_seeds import client_seed_in
from games.tables.web.guards import table_action
from games.tables.web.views import chosen_level


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    filters = FilterForm(request.GET)
    board = Board.of(filters)
    context = {
        "filters": filters,
        "presets": Preset.objects.offered_to(asked_for(request)).filter(min_stake=0),
        "board": board,
        "own": board.tables_of(request.user.pk),
        "own_standby": standing_by.standing_by().filter(user=request.user.pk or 0).first(),
        "others_standing_by": standing_by.standing_by().exclude(user=request.user.pk or 0).count(),
    }
    return render(request, "lobby/lobby.html", context)


@require_safe
@never_cache
def quick_match(request: HttpRequest, preset_id: int) -> HttpResponse:
    preset = get_object_or_404(Preset.objects.offered(), pk=preset_id, min_stake=0)
    reason = why_unrated(request.user) if request.user.is_authenticated else CasualReason.GUEST
    context = {
        "preset": preset,
        "size": usual_size(preset.conventions),
        "casual_reason": reason and CasualReason(reason).label,
    }
    return render(request, "lobby/quick_match.html", context)


@require_POST
def seek(request: HttpRequest, preset_id: int) -> HttpResponse:
    """Join the queue. The answer holds the topic by which the page hears of its match."""
    preset = get_object_or_404(Preset, pk=preset_id)
    was_stranger, user = not request.user.is_authenticated, ensure_player(request)
    if was_stranger:
        # The page's form and its header were made for a stranger.
        return HttpResponseClientRefresh()
    try:
        matching.seek(user=user, preset=preset)
    except Refused as refusal:
        matching.stop_seeking(user=user)
        messages.error(request, str(refusal))
        return HttpResponseClientRedirect(reverse("lobby:lobby"))
    return render(request, "lobby/quick_match.html#seeking", {"preset": preset})


@table_action
def stop_seeking(request: HttpRequest, preset_id: int) -> HttpResponse:
    """Back to the lobby or, with a level, on to a game against computer players."""
    user = ensure_player(request)
    table = matching.stop_seeking(user=user)
    if table is None and "level" in request.POST:
        preset = get_object_or_404(Preset.objects.offered(), pk=preset_id)
        table = services.play_computers(
            user=user, preset=preset, level=chosen_level(request), **client_seed_in(request)
        )
        if "call_me" in request.POST:
            standing_by.stand_by(user=user)
    return redirect(table or "lobby:lobby")


@require_POST
def stand_by(request: HttpRequest) -> HttpResponse:
    standing_by.stand_by(user=ensure_player(request))
    return redirect("lobby:lobby")


@require_POST
def stand_down(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        standing_by.stand_down(user=request.user)
    return redirect("lobby:lobby")
