"""How one game counts for its season, with the objection to it and the ruling."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Membership
from core.errors import Refused
from core.views import form_page
from games.seasons import disputes
from games.seasons.models import Game
from games.seasons.web.forms import ObjectionForm, RulingForm
from games.seasons.web.guards import members_only


@form_page
@members_only
def game_page(request: HttpRequest, own: Membership, kind: str, key: str) -> HttpResponse:
    game = Game.objects.select_related("season", "objector").get(season__club=own.club, kind=kind, key=key)
    objection = ObjectionForm(request.POST if "object" in request.POST else None)
    ruling = RulingForm(request.POST if "revision" in request.POST else None)
    try:
        if objection.is_valid():
            disputes.object_to(game=game, user=own.user, **objection.cleaned_data)
            return redirect(game)
        if ruling.is_valid():
            disputes.rule(game=game, user=own.user, **ruling.cleaned_data)
            return redirect(game)
    except Refused as refusal:
        messages.error(request, str(refusal))
    context = {
        "own": own,
        "club": own.club,
        "game": game,
        "placings": game.placings.select_related("user").order_by("place", "pk"),
        "objection": objection if disputes.may_object(game, own.user) else None,
        "may_rule": own.is_leader and disputes.may_be_ruled_on(game),
    }
    return render(request, "clubs/game.html", context)
