from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ratings.forms import LeaderboardForm
from ratings.leaderboards import MAX_MATCHES, Measure
from ratings.models import Period, Pool
from ratings.services import GAMES_A_DAY
from ratings.skill import PROVISIONAL_GAMES


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    form = LeaderboardForm(request.GET)
    form.full_clean()
    board, search = form.leaderboard(), form.cleaned_data.get("q", "")
    page = form.cleaned_data.get("page") or 1
    if request.GET.get("page") == "mine" and request.user.pk:
        page = board.page_of(request.user.pk)
    context = {
        "form": form,
        "board": board,
        "search": search,
        "excerpt": board.read(page=page, search=search, reader_id=request.user.pk),
        "measures": Measure,
        "periods": Period,
        "pools": Pool,
        "max_matches": MAX_MATCHES,
        "games_a_day": GAMES_A_DAY,
        "provisional_games": PROVISIONAL_GAMES,
    }
    return render(request, "ratings/leaderboard.html", context)
