from datetime import date

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import ensure_player
from accounts.models import Club
from core.errors import Refused
from games.daily import services
from games.daily.boards import Board
from games.daily.days import day_on
from games.daily.models import Day, today
from games.daily.page import DayPage
from games.tables.models import LIVE

FOLLOWED = "followed"


@require_safe
@never_cache
def day(request: HttpRequest, when: date | None = None) -> HttpResponse:
    user_id = request.user.pk
    page = DayPage(_day_or_404(when), user_id)
    boards = {"": (_("Everyone"), page.board)}
    if user_id:
        boards[FOLLOWED] = (_("Those you follow"), Board.followed_by(user_id, page.day.date))
        for club in Club.objects.of(user_id).order_by("created_at"):
            boards[club.pk] = (club.name, Board.of_club(club, page.day.date))
    chosen = asked if (asked := request.GET.get("board", "")) in boards else ""
    context = {
        "daily": page,
        "boards": [(key, label) for key, (label, _board) in boards.items()],
        "chosen": chosen,
        "lines": boards[chosen][1].lines(user_id),
    }
    return render(request, "daily/day.html", context)


@require_POST
def play(request: HttpRequest, when: date | None = None) -> HttpResponse:
    """Today's button names no day, so a page that was left open overnight begins the ranked one."""
    wanted = _day_or_404(when)
    try:
        table = services.play(user=ensure_player(request), when=wanted.date, in_browser=True)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(wanted)
    return redirect(table if table.status in LIVE else wanted)


def _day_or_404(when: date | None) -> Day:
    try:
        return day_on(when or today())
    except Day.DoesNotExist as error:
        raise Http404 from error
