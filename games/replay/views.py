from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from core.errors import Refused
from core.htmx import HtmxRequest
from core.limits import LimitExceeded, client_address
from core.views import form_page
from games.board.scoresheet import row_of
from games.engine import Record
from games.replay import reviews, uploads
from games.replay.access import chosen_seat, with_finished_deals, with_past_game
from games.replay.archive import PastGame, record_of
from games.replay.board import Board, Viewpoint
from games.replay.chart import ScoreChart
from games.replay.deals.reviews import findings_at_hand
from games.replay.findings import Findings
from games.replay.forms import PlaceForm, UploadForm
from games.replay.models.uploads import KEPT_FOR
from games.replay.positions import Timeline
from games.tables.models.access import access_table
from games.tables.web.guards import COSTLY_PAGES, table_page
from games.wording.conventions import settings_of


@require_safe
@with_finished_deals
def replay(request: HtmxRequest, past: PastGame) -> HttpResponse:
    place, timeline = PlaceForm(request.GET), Timeline(past.game)
    at = timeline.nearest(place.number("deal", default=1), place.number("move", default=0))
    viewpoint = Viewpoint(chosen_seat(request, past), is_open=request.GET.get("hands") != "own")
    findings = Findings.stored(past, viewpoint.seat) or findings_at_hand(past, viewpoint.seat, at.deal - 1)
    context: dict[str, object] = {
        "past": past,
        "board": Board(past, at, viewpoint),
        "mistake": findings and findings.mistake_at(at),
    }
    if request.htmx.target == "board":
        return render(request, "replay/replay.html#step", context)
    context |= {
        "chart": ScoreChart.of(past.game),
        "rows": [(number, row_of(outcome, past.players)) for number, outcome in timeline.scored()],
        "conventions": [each for each in settings_of(past.game.conventions) if each.differs],
    }
    return render(request, "replay/replay.html", context)


@form_page
@with_past_game
def review(request: HttpRequest, past: PastGame) -> HttpResponse:
    """A POST asks for the review, and a GET shows how it stands."""
    seat = chosen_seat(request, past)
    if request.method == "POST":
        try:
            reviews.request_review(source=past.source, seat=seat, address=client_address(request))
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(f"{past.review_url}?seat={seat}")
    return render(request, "replay/review.html", review_context(past, seat))


def review_context(past: PastGame, seat: int) -> dict[str, object]:
    return {
        "past": past,
        "seat": seat,
        "own_link": f"{past.review_url}?seat={seat}",
        "review": past.source.reviews.filter(seat=seat).first(),
        "findings": Findings.stored(past, seat),
        "limit": reviews.NEW_REVIEWS.count,
    }


@require_safe
@with_past_game
def shuffles(request: HttpRequest, past: PastGame) -> HttpResponse:
    proof = past.verdict.proof
    words = list(zip(past.players, proof.shuffle.words, strict=True)) if proof else []
    context = {"past": past, "verdict": past.verdict, "words": words}
    return render(request, "replay/shuffles.html", context)


@require_safe
@COSTLY_PAGES.guard
@table_page
def record(request: HttpRequest, table_id: str) -> HttpResponse:
    table = access_table(request.user.pk, table_id, for_the_record=True)
    return JsonResponse(record_of(table), json_dumps_params={"ensure_ascii": False})


@require_safe
@with_past_game
def uploaded_record(request: HttpRequest, past: PastGame) -> HttpResponse:
    record = Record(tuple(player.username for player in past.players), past.game)
    return JsonResponse(record.as_dict() | past.notes, json_dumps_params={"ensure_ascii": False})


@form_page
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    if form.is_valid():
        try:
            return redirect(uploads.keep_record(data=form.record(), address=client_address(request)))
        except Refused as refusal:
            form.add_error(None, str(refusal))
        except LimitExceeded:
            form.add_error(None, _("Too many records have come from your address. Try again in an hour."))
            status = HTTPStatus.TOO_MANY_REQUESTS
    limits = {"size": uploads.MAX_KILOBYTES, "count": uploads.UPLOADS.count, "days": KEPT_FOR.days}
    return render(request, "replay/upload.html", {"form": form, **limits}, status=status)
