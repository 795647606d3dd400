"""A player's public page, put together from accounts, ratings and tables."""

from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import User
from games.seasons.models import Standing
from games.tables.services.careers import careers_so_far
from games.tournaments.links import private_tables
from games.tournaments.models import Entry
from games.wording.players import Player
from ratings.chart import Chart
from ratings.models import Result
from ratings.skill import PROVISIONAL_GAMES

GAMES_A_PAGE = 15


class PastGame(NamedTuple):
    own: Result
    others: list[Player]


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(User.objects.shown_as(name))
    careers = careers_so_far(player)
    busiest = max(careers.values(), key=lambda career: (career.rated_games, career.games, career.deals))
    career = careers.get(request.GET.get("pool", ""), busiest)
    game_ids = player.results.order_by("-game_id").values_list("game_id", flat=True)
    page = Paginator(game_ids, GAMES_A_PAGE).get_page(request.GET.get("page"))
    history = _past_games(player, page)
    context = {
        "player": player,
        "careers": careers.values(),
        "career": career,
        "chart": Chart.of(player.pk, career.pool) if career.rated_games else None,
        "trophies": Entry.objects.trophies_of(player, reader_id=request.user.pk),
        "season_trophies": Standing.objects.trophies_of(player, reader_id=request.user.pk),
        "page": page,
        "history": history,
        "private_tables": private_tables(
            [own.game.key for own, _others in history], reader_id=request.user.pk
        ),
        "provisional_games": PROVISIONAL_GAMES,
    }
    return render(request, "portal/profile.html", context)


def _past_games(player: User, game_ids: Page[int]) -> list[PastGame]:
    results = Result.objects.filter(game__in=list(game_ids)).select_related("game", "user")
    results = results.order_by("-game_id", "place", "seat")
    return [
        PastGame(own, [_player(other) for other in results if other.game_id == own.game_id and other != own])
        for own in results
        if own.user_id == player.pk
    ]


def _player(result: Result) -> Player:
    return Player(result.user.username if result.user else "", result.bot)
