"""Who may look back at a game: anyone with its link, once it is over and no other table plays its cards.

Before that, only a person who plays it casually and alone with computers, and only at its finished deals.
"""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.htmx import HtmxRequest
from core.limits import VisitorLimit
from games.replay.archive import PastGame, is_disclosed
from games.replay.forms import PlaceForm
from games.replay.models import Upload
from games.replay.models.uploads import KEPT_FOR
from games.tables.models.access import access_table
from games.tables.web.guards import table_page

# Loose enough for an arrow key that is held down.
REPLAY_STEPS = VisitorLimit("replay-steps", by_account=1200, by_address=3000, seconds=60)

PastGameView = Callable[[HtmxRequest, PastGame], HttpResponse]


def with_past_game(view: PastGameView) -> Callable[..., HttpResponse]:
    return _guard(view, even_in_play=False)


def with_finished_deals(view: PastGameView) -> Callable[..., HttpResponse]:
    return _guard(view, even_in_play=True)


def _guard(view: PastGameView, *, even_in_play: bool) -> Callable[..., HttpResponse]:
    @REPLAY_STEPS.guard
    @table_page
    @wraps(view)
    def guarded(request: HtmxRequest, table_id: str = "", upload_id: str = "") -> HttpResponse:
        if upload_id:
            if upload := Upload.objects.kept().defer("record").filter(pk=upload_id).first():
                return view(request, PastGame.of(upload))
            return _closed(request, {"days": KEPT_FOR.days}, HTTPStatus.NOT_FOUND)
        table = access_table(request.user.pk, table_id, for_the_record=True)
        if not (
            is_disclosed(table) or (even_in_play and table.state.seat_that_may_look_back(request.user.pk))
        ):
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
