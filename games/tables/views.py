from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import ensure_player
from accounts.limits import LimitExceeded, VisitorLimit
from games.bots import Level
from games.tables import history, services
from games.tables.errors import Refused
from games.tables.models import LIVE, Preset, Status, Table
from games.tables.models.chat import MAX_CHAT_LENGTH
from games.tables.replay.archive import record_of
from games.tables.screen import PARTIALS, Plate, Reader, screen_of
from games.tables.screen.scoresheet import sheet_rows
from games.tables.services.hints import may_hint
from games.tables.shares import share_in
from games.tables.state import TableState
from games.tables.terms import ME, OPEN, Terms
from games.tables.wording.conventions import settings_of
from games.tables.wording.moves import move_name
from games.tables.wording.phrases import PHRASES

# These pages replay a whole game from its log.
COSTLY_PAGES = VisitorLimit("costly-pages", by_account=120, by_address=600, seconds=60)


def table_action(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A POST whose refusal is shown as a message on the table's page, or else on the home page."""

    @require_POST
    @wraps(view)
    def action(request: HttpRequest, **route: str) -> HttpResponse:
        try:
            return view(request, **route)
        except Table.DoesNotExist as error:
            raise Http404 from error
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("tables:table", route["table_id"]) if "table_id" in route else redirect("/")

    return action


def chosen_level(request: HttpRequest) -> Level:
    try:
        return Level(request.POST.get("level", Level.MEDIUM))
    except ValueError as error:
        raise BadRequest("Unknown level") from error


@table_action
def play_now(request: HttpRequest) -> HttpResponse:
    level, rated = chosen_level(request), "rated" in request.POST
    user, preset = ensure_player(request), Preset.objects.default()
    return redirect(
        services.play_computers(user=user, preset=preset, level=level, rated=rated, **share_in(request))
    )


@table_action
def play_with_friends(request: HttpRequest) -> HttpResponse:
    terms = Terms.of_preset(Preset.objects.default())
    host = ensure_player(request)
    return redirect(services.open_table(host=host, seats=[ME, OPEN, OPEN], terms=terms, **share_in(request)))


@table_action
def sit(request: HttpRequest, table_id: str) -> HttpResponse:
    word = share_in(request)["word"]
    return redirect(services.take_seat(table_id=table_id, user=ensure_player(request), word=word))


@table_action
def fill(request: HttpRequest, table_id: str) -> HttpResponse:
    services.fill_with_computers(table_id=table_id, user_id=request.user.pk, level=chosen_level(request))
    return redirect("tables:table", table_id)


@table_action
def leave(request: HttpRequest, table_id: str) -> HttpResponse:
    services.leave_table(table_id=table_id, user_id=request.user.pk)
    has_result = Table.objects.filter(pk=table_id, status=Status.FINISHED).exists()
    return redirect("tables:table", table_id) if has_result else redirect("/")


@table_action
def rematch(request: HttpRequest, table_id: str) -> HttpResponse:
    return redirect(services.rematch(table_id=table_id, user=ensure_player(request), **share_in(request)))


@table_action
def hint(request: HttpRequest, table_id: str) -> HttpResponse:
    try:
        seq, move = services.hint(table_id=table_id, user_id=request.user.pk)
    except Refused as refusal:
        context: dict[str, object] = {"text": str(refusal)}
    except LimitExceeded:
        context = {"text": _("That is too many hints for one minute.")}
    else:
        table = Table.objects.get(pk=table_id)
        seat = next(seat.index for seat in table.roster if seat.user_id == request.user.pk)
        receivers = [table.roster[other].player.label for other in table.game.standing.after(seat)]
        context = {
            "seq": seq,
            "move": move,
            "text": _("Hint: %(move)s") % {"move": move_name(move, receivers)},
        }
    return render(request, "tables/hint.html#answer", context)


def sealed(request: HttpRequest, table: Table) -> HttpResponse:
    return render(request, "tables/sealed.html", {"table": table}, status=HTTPStatus.FORBIDDEN)


@require_safe
@never_cache
def table_page(request: HttpRequest, table_id: str) -> HttpResponse:
    table = get_object_or_404(Table, pk=table_id)
    if not table.is_open_to(request.user.pk):
        return sealed(request, table)
    reader = Reader(request.user.pk, f"{request.scheme}://{request.get_host()}")
    regions, seat = screen_of(TableState.of(table), reader), table.seat_of(request.user.pk)
    context = {
        **{PARTIALS[type(region)]: region for region in regions},
        "plates": [region for region in regions if isinstance(region, Plate)],
        "table_id": table.id,
        "is_absent": seat is not None and (not seat.has_arrived or seat.away_since is not None),
        "revision": table.revision,
        "commitment": table.shuffle.commitment if table.status in LIVE else "",
        "offers_hints": may_hint(table) and seat is not None,
        "is_rated": table.is_rated,
        "phrases": PHRASES,
        "max_chat_length": MAX_CHAT_LENGTH,
        "pace": settings.THOUSAND_PACE,
    }
    return render(request, "tables/table.html", context)


@require_safe
@never_cache
@COSTLY_PAGES.guard
def scoresheet(request: HttpRequest, table_id: str) -> HttpResponse:
    table = get_object_or_404(Table, pk=table_id)
    if not table.is_open_to(request.user.pk):
        return sealed(request, table)
    players = [seat.player for seat in table.roster]
    context = {
        "table_id": table.id,
        "players": players,
        "rows": sheet_rows(history.finished_deals(table), players),
        "conventions": settings_of(table.conventions),
        "table": table,
    }
    return render(request, "tables/scoresheet.html", context)


@require_safe
@never_cache
@COSTLY_PAGES.guard
def record(request: HttpRequest, table_id: str) -> HttpResponse:
    table = get_object_or_404(Table, pk=table_id)
    if table.is_sealed:
        return sealed(request, table)
    return JsonResponse(record_of(table), json_dumps_params={"ensure_ascii": False})


@require_safe
@never_cache
def probe(request: HttpRequest) -> HttpResponse:
    """A page asks this until the server is back, because browsers hold up a socket that keeps failing."""
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
