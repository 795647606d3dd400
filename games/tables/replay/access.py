"""Who may look back at a game: anyone with its link, once it is over and no other table plays its cards."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from accounts.htmx import HtmxRequest
from accounts.limits import VisitorLimit
from games.tables.models import Table, Upload
from games.tables.models.uploads import KEPT_FOR
from games.tables.replay.archive import PastGame, is_disclosed
from games.tables.replay.forms import PlaceForm

# Loose enough for an arrow key that is held down.
REPLAY_STEPS = VisitorLimit("replay-steps", by_account=1200, by_address=3000, seconds=60)


def with_past_game(view: Callable[[HtmxRequest, PastGame], HttpResponse]) -> Callable[..., HttpResponse]:
    @never_cache
    @REPLAY_STEPS.guard
    @wraps(view)
    def guarded(request: HtmxRequest, table_id: str = "", upload_id: str = "") -> HttpResponse:
        if upload_id:
            if upload := Upload.objects.kept().defer("record").filter(pk=upload_id).first():
                return view(request, PastGame.of(upload))
            return _closed(request, {"days": KEPT_FOR.days}, HTTPStatus.NOT_FOUND)
        table = get_object_or_404(Table, pk=table_id)
        if table.is_sealed:
            return render(request, "tables/sealed.html", {"table": table}, status=HTTPStatus.FORBIDDEN)
        if not is_disclosed(table):
            return _closed(request, {"table": table, "is_live": True}, HTTPStatus.FORBIDDEN)
        past = PastGame.of(table)
        if not past.game.deals:
            return _closed(request, {"table": table}, HTTPStatus.NOT_FOUND)
        return view(request, past)

    return guarded


def chosen_seat(request: HttpRequest, past: PastGame) -> int:
    seat = PlaceForm(request.GET).number("seat", default=-1)
    return seat if seat in range(len(past.players)) else past.usual_seat(request.user.pk)


def _closed(request: HttpRequest, context: dict[str, object], status: HTTPStatus) -> HttpResponse:
    return render(request, "replay/closed.html", context, status=status)
