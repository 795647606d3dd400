from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import Preferences
from core.errors import Refused
from core.htmx import HtmxRequest
from core.limits import Limit, LimitExceeded
from games.replay.access import REPLAY_STEPS
from games.replay.archive import PastGame
from games.replay.deals import reviews
from games.replay.deals.past_deal import PastDeal
from games.replay.deals.retry import Retry
from games.tables.domain.speeds import SPEEDS
from games.tables.models.access import access_table
from games.tables.web.views import table_page

# A step may cost a hard player's move.
RETRY_STEPS = Limit("retry-steps", count=300, seconds=60)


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
    RETRY_STEPS.spend(request.user.pk)
    attempt, refusal = Retry.after(deal, request.GET.get("trail", "")), ""
    if "move" in request.GET:
        try:
            attempt = attempt.answer(request.GET["move"])
        except Refused as error:
            refusal = str(error)
    preferences = Preferences.objects.of(request.user)
    is_forced = attempt.forced_card is not None and preferences.forced_cards_play(by_default=True)
    pause = attempt.pause(SPEEDS[preferences.speed])
    context = {
        **attempt.regions(),
        "deal": deal,
        "retry": attempt,
        "refusal": refusal,
        "goes_on": is_forced or (attempt.game.in_play is not None and not attempt.is_own_turn),
        "pace": settings.THOUSAND_PACE,
        "delay": round(1000 * pause * settings.THOUSAND_PACE),
    }
    is_step = request.htmx.target == "board"
    return render(request, "replay/retry.html#step" if is_step else "replay/retry.html", context)
