"""A season's page, and its table as a file."""

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Membership
from games.seasons import turnover
from games.seasons.models import Placing, Standing
from games.seasons.standings import head_to_head, standings_of
from games.seasons.web.guards import leaders_only, members_only
from games.seasons.web.race import Race
from games.tables.web.guards import COSTLY_PAGES
from games.tournaments import export

GAMES_A_PAGE = 15
SEASONS_SHOWN = 40


@require_safe
@COSTLY_PAGES.guard
@members_only
def season_page(request: HttpRequest, own: Membership, number: int) -> HttpResponse:
    season = own.club.seasons.get(number=number)
    standings = standings_of(season)
    player = next((line.user for line in standings if line.user.username == request.GET.get("of")), own.user)
    placings = Prefetch("placings", Placing.objects.select_related("user").order_by("place", "pk"))
    games = season.games.exclude(finished_at=None).order_by("-finished_at").prefetch_related(placings)
    context = {
        "own": own,
        "club": own.club,
        "season": season,
        "seasons": own.club.seasons.order_by("-number")[:SEASONS_SHOWN],
        "podium": Standing.objects.on_podium().filter(season=season).select_related("user"),
        "standings": standings,
        "race": Race.of(season, standings),
        "player": player,
        "records": head_to_head(season, player, standings),
        "page": Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "clubs/season.html", context)


@require_safe
@COSTLY_PAGES.guard
@members_only
def standings_csv(request: HttpRequest, own: Membership, number: int) -> HttpResponse:
    season = own.club.seasons.get(number=number)
    place, points = pgettext("tournament", "Place"), pgettext("tournament", "Points")
    rows = [
        [line.rank, export.as_text(str(line.user)), line.points, line.games, line.wins]
        for line in standings_of(season)
    ]
    head = [place, _("Player"), points, pgettext("count", "Games"), _("Wins")]
    return export.download(f"{own.club} {season}", [head, *rows])


@require_POST
@leaders_only
def end_season(request: HttpRequest, own: Membership, number: int) -> HttpResponse:
    turnover.end_season(club_id=own.club_id, user=own.user, number=number)
    return redirect("clubs:season", own.club_id, number)
