"""The pages that belong to no single app."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Club
from core.languages import asked_for
from games.daily.page import DayPage
from games.lobby.models import Company
from games.lobby.setups import setup_of, shortened
from games.puzzles.models import Mistake, Solver
from games.tables.models.listings import games_to_resume, invitations_of
from games.tournaments.models import Tournament


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    alone = setup_of(request.user, Company.COMPUTERS, asked_for(request))
    games = games_to_resume(request.user) if request.user.is_authenticated else []
    context = {
        "games": games,
        "invitations": invitations_of(request.user) if request.user.is_authenticated else [],
        "clubs": Club.objects.of(request.user.pk).with_size() if request.user.pk else (),
        "awaits_a_call": any(each.table.paused_at or each.table.clock.is_slow for each in games),
        "alone": alone,
        "short": shortened(alone),
        "with_friends": setup_of(request.user, Company.FRIENDS, asked_for(request)),
        "daily": DayPage.of_today(request.user.pk),
        "solver": Solver.objects.of(request.user.pk),
        "mistakes_due": Mistake.objects.of(request.user.pk).due().count(),
        "next_tournament": Tournament.objects.next_public(),
    }
    return render(request, "portal/home.html", context)


@require_safe
def players_help(request: HttpRequest) -> HttpResponse:
    return render(request, "help/players.html")
