"""Routes for one table: watching, sitting, moving and leaving."""

import re
from typing import Annotated

from asgiref.sync import sync_to_async
from django.http import Http404
from ninja import Query, Router
from pydantic import Field

from accounts.models import User
from games.api import limits, news
from games.api.auth import Call, check_still_welcome
from games.api.bodies import Body, Word
from games.api.errors import Problem, replies
from games.api.table_view import TableView
from games.tables import services
from games.tables.domain.commands import GoOn
from games.tables.models import LIVE, Table
from games.tables.models.access import Sealed, access_table
from games.tables.urls import TableIdConverter

router = Router(tags=["play"])


class NewSeat(Body):
    word: Word = ""


class Resumption(Body):
    without_others: bool = Field(default=False, description="At a friendly table, go on at once.")


class Position(Body):
    seq: int = Field(description="That of the view in which the move was chosen.")


class NewMove(Position):
    move: str = Field(description="One of the view's `legal`.", examples=["play QH"])


@router.get("/tables/{table_id}", response=replies(TableView, 403, 404, 422))
async def view_table(
    request: Call,
    table_id: str,
    after: Annotated[int | None, Query(description="Wait for a `seq` above this one.")] = None,
) -> TableView:
    """The table as the caller may see it. With `after`, it waits up to 25 s for a live table to move on."""
    user = request.auth
    if after is not None:
        # A mangled id is no name for a group of the channel layer.
        if not re.fullmatch(TableIdConverter.regex, table_id):
            raise Http404
        async with limits.waiting(user.pk), news.subscription(table_id, user.pk) as states:
            table = await sync_to_async(_read)(table_id, user)
            if table.seq > after or table.status not in LIVE:
                return _view(table, user)
            if state := await news.state_after(after, states, is_paused=table.paused_at is not None):
                return TableView.of(state, user.pk)
        await sync_to_async(check_still_welcome)(user)
    # After a wait that ran out, too: a channel layer may lose a message, and the database does not.
    return _view(await sync_to_async(_read)(table_id, user), user)


@router.post("/tables/{table_id}/seat", response=replies(TableView, 404, 409, 422))
def take_seat(request: Call, table_id: str, body: NewSeat | None = None) -> TableView:
    """Take the seat reserved for you, or else an open one. Asking twice gives one seat."""
    table = services.take_seat(table_id=table_id, user=request.auth, word=body.word if body else "")
    return _view(table, request.auth)


@router.post("/tables/{table_id}/decline", response=replies(TableView, 403, 404))
def decline_invitation(request: Call, table_id: str) -> TableView:
    """Give up the seat that is reserved for you, if one is."""
    _read(table_id, request.auth)
    return TableView.of(services.decline(table_id=table_id, user_id=request.auth.pk), request.auth.pk)


@router.post("/tables/{table_id}/moves", response=replies(TableView, 403, 404, 409, 413, 422))
def make_move(request: Call, table_id: str, body: NewMove) -> TableView:
    """Make a move: 409 if `seq` is stale, 422 if the move is illegal or out of turn."""
    table = services.make_move(table_id=table_id, user_id=request.auth.pk, seq=body.seq, move=body.move)
    return TableView.of(table, request.auth.pk)


@router.post("/tables/{table_id}/finish", response=replies(TableView, 403, 404, 409, 413, 422))
def finish_deal(request: Call, table_id: str, body: Position) -> TableView:
    """Take the remaining tricks, if `can_finish`. Opponents that are programs still play their own cards."""
    table = services.finish_deal(table_id=table_id, user_id=request.auth.pk, seq=body.seq)
    return TableView.of(table, request.auth.pk)


@router.post("/tables/{table_id}/pause", response=replies(TableView, 403, 404, 409))
def pause(request: Call, table_id: str) -> TableView:
    """Ask for a pause, or agree to one. During a pause, take back the wish to go on."""
    return TableView.of(services.ask_to_pause(table_id=table_id, user_id=request.auth.pk), request.auth.pk)


@router.post("/tables/{table_id}/resume", response=replies(TableView, 403, 404, 409, 413, 422))
def resume(request: Call, table_id: str, body: Resumption | None = None) -> TableView:
    """Ask to go on, or agree to. A friendly table does not wait for those who are away."""
    go_on = GoOn.WITHOUT_OTHERS if body and body.without_others else GoOn.WITHOUT_THE_AWAY
    table = services.ask_to_resume(table_id=table_id, user_id=request.auth.pk, go_on=go_on)
    return TableView.of(table, request.auth.pk)


@router.post("/tables/{table_id}/leave", response=replies(TableView, 403, 404))
def leave_table(request: Call, table_id: str) -> TableView:
    """Get up. Whoever leaves a game in play is placed last, and loses their stake."""
    return TableView.of(services.leave_table(table_id=table_id, user_id=request.auth.pk), request.auth.pk)


def _read(table_id: str, user: User) -> Table:
    try:
        return access_table(user.pk, table_id)
    except Sealed as sealed:
        raise Problem(403, "sealed", str(sealed)) from sealed


def _view(table: Table, user: User) -> TableView:
    return TableView.of(table.state, user.pk)
