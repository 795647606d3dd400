from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from core.errors import Refused
from core.htmx import HtmxRequest
from core.limits import LimitExceeded
from games.replay.access import REPLAY_STEPS
from games.replay.archive import PastGame
from games.replay.deals import reviews
from games.replay.deals.past_deal import PastDeal
from games.replay.practising import practise
from games.tables.models.access import access_table
from games.tables.web.guards import table_page


def with_past_deal(view: Callable[[HtmxRequest, PastDeal], HttpResponse]) -> Callable[..., HttpResponse]:
    @require_safe
    @REPLAY_STEPS.guard
    @table_page
    @wraps(view)
    def guarded(request: HtmxRequest, table_id: str, number: int) -> HttpResponse:
        table = access_table(request.user.pk, table_id, for_the_record=True)
        if (seat := table.state.seat_that_may_look_back(request.user.pk)) is None:
            return render(
                request, "replay/closed.html", {"table": table, "is_deal": True}, status=HTTPStatus.FORBIDDEN
            )
        if (deal := PastDeal.numbered(PastGame.of(table), seat.number, number)) is None:
            raise Http404
        return view(request, deal)

    return guarded


@with_past_deal
def all_hands(request: HtmxRequest, deal: PastDeal) -> HttpResponse:
    return render(request, "replay/deal.html", {"deal": deal})


@with_past_deal
def review(request: HtmxRequest, deal: PastDeal) -> HttpResponse:
    context: dict[str, object] = {"deal": deal}
    try:
        context["findings"] = reviews.review_deal(deal=deal, user_id=request.user.pk)
    except Refused as refusal:
        context["refusal"] = str(refusal)
    except LimitExceeded:
        context["refusal"] = _("That is too many reviews for one minute.")
    return render(request, "replay/deal.html#review", context)


@with_past_deal
def retry(request: HtmxRequest, deal: PastDeal) -> HttpResponse:
    return practise(
        request,
        start=deal.as_dealt,
        players=deal.past.players,
        seat=deal.seat,
        context={
            "title": _("Another try"),
            "back_url": reverse("tables:table", args=[deal.past.source.pk]),
            "back_label": _("Back to the game"),
            "deal": deal,
            "change_then": deal.outcome.change_of(deal.seat),
        },
    )
