from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import ensure_player
from accounts.nicknames import choose_nickname
from accounts.views import retype_nickname
from core.errors import Refused
from core.limits import LimitExceeded
from games.board.scoresheet import row_of
from games.bots import Level
from games.tables import services
from games.tables.domain.chat import PHRASES
from games.tables.domain.combinations import TABLE_SIZES
from games.tables.live.screen import Reader, Regions
from games.tables.models import Status
from games.tables.models.access import access_table
from games.tables.models.chat import MAX_CHAT_LENGTH
from games.tables.models.company import last_company
from games.tables.models.listings import next_to_move
from games.tables.web.client_seeds import client_seed_in
from games.tables.web.guards import COSTLY_PAGES, table_action, table_page
from games.tables.web.previews import Preview
from games.wording.conventions import settings_of
from games.wording.moves import move_name


def chosen_level(request: HttpRequest) -> Level:
    try:
        return Level(request.POST.get("level", Level.MEDIUM))
    except ValueError as error:
        raise BadRequest("Unknown level") from error


@table_action
def sit(request: HttpRequest, table_id: str) -> HttpResponse:
    word, nickname = client_seed_in(request)["word"], request.POST.get("nickname", "").strip()
    user = ensure_player(request)
    if nickname and user.is_guest:
        try:
            choose_nickname(guest=user, typed=nickname)
        except Refused as refusal:
            return retype_nickname(request, refusal, reverse("tables:table", args=[table_id]))
    return redirect(services.take_seat(table_id=table_id, user=user, word=word, in_browser=True))


@table_action
def invite(request: HttpRequest, table_id: str) -> HttpResponse:
    for name in request.POST.getlist("invite")[: max(TABLE_SIZES)]:
        services.invite(table_id=table_id, user=ensure_player(request), invitee=services.invitee_named(name))
    return redirect("tables:table", table_id)


@require_safe
@table_page
def invitees(request: HttpRequest, table_id: str) -> HttpResponse:
    return render(request, "tables/invitees.html", {"table": access_table(request.user.pk, table_id).state})


@table_action
def decline(request: HttpRequest, table_id: str) -> HttpResponse:
    services.decline(table_id=table_id, user_id=request.user.pk)
    return redirect("/")


@table_action
def free_seat(request: HttpRequest, table_id: str) -> HttpResponse:
    services.stop_waiting_for(
        table_id=table_id, user_id=request.user.pk, username=request.POST.get("player", "")
    )
    return redirect("tables:table", table_id)


@table_action
def fill(request: HttpRequest, table_id: str) -> HttpResponse:
    services.fill_with_computers(table_id=table_id, user_id=request.user.pk, level=chosen_level(request))
    return redirect("tables:table", table_id)


@table_action
def leave(request: HttpRequest, table_id: str) -> HttpResponse:
    table = services.leave_table(table_id=table_id, user_id=request.user.pk)
    return redirect("tables:table", table_id) if table.status == Status.FINISHED else redirect("/")


@table_action
def rematch(request: HttpRequest, table_id: str) -> HttpResponse:
    return redirect(
        services.rematch(
            table_id=table_id, user=ensure_player(request), in_browser=True, **client_seed_in(request)
        )
    )


@table_action
def hint(request: HttpRequest, table_id: str) -> HttpResponse:
    try:
        table, move = services.hint(table_id=table_id, user_id=request.user.pk)
    except Refused as refusal:
        context: dict[str, object] = {"text": str(refusal)}
    except LimitExceeded:
        context = {"text": _("That is too many hints for one minute.")}
    else:
        others = table.game.standing.after(table.game.deals[-1].turn)
        receivers = [table.seats[other].player.label for other in others]
        context = {
            "seq": table.seq,
            "move": move,
            "text": _("Hint: %(move)s") % {"move": move_name(move, receivers, table.game.conventions.rules)},
        }
    return render(request, "tables/hint.html#answer", context)


@require_safe
@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    if request.user.pk and (table := next_to_move(request.user.pk)):
        return redirect(table)
    messages.info(request, _("No other game is waiting for your move."))
    return redirect("/")


@require_safe
@table_page
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    table, user = access_table(request.user.pk, table_id), request.user
    state = table.state
    regions = Regions.of(state, Reader(request.user.pk, f"{request.scheme}://{request.get_host()}"))
    seat = state.seat_of(request.user.pk)
    is_onlooking_guest = seat is None and (not user.is_authenticated or user.is_guest)
    context = {
        **regions.context,
        "table_id": state.id,
        "is_absent": seat is not None and (not seat.has_arrived or seat.away_since is not None),
        "revision": state.revision,
        "commitment": state.shuffle.commitment if state.is_live else "",
        "offers_hints": state.may_hint and seat is not None,
        "is_rated": state.is_rated,
        "plays_forced_cards": state.plays_forced_cards,
        "is_onlooking_guest": is_onlooking_guest,
        "needs_account": is_onlooking_guest and (state.is_rated or state.stake > 0),
        "phrases": PHRASES,
        "max_chat_length": MAX_CHAT_LENGTH,
        "preview": Preview.of(table, request),
        "asks_nickname": not user.is_authenticated
        or (user.is_guest and not (user.nickname or user.is_muted)),
        "company": last_company(user, state) if user.is_authenticated and seat and not state.is_full else [],
        "pace": settings.THOUSAND_PACE,
    }
    return render(request, "tables/table.html", context)


@require_safe
@COSTLY_PAGES.guard
@table_page
def scoresheet(request: HttpRequest, table_id: str) -> HttpResponse:
    table = access_table(request.user.pk, table_id)
    players = [seat.player for seat in table.roster]
    context = {
        "table_id": table.id,
        "players": players,
        "rows": [row_of(deal.outcome, players) for deal in table.scored_deals.reverse()],
        "conventions": settings_of(table.conventions, table.size),
        "table": table,
        "may_look_back": table.state.seat_that_may_look_back(request.user.pk) is not None,
    }
    return render(request, "tables/scoresheet.html", context)
