"""Deals and moves."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import Game, IllegalMove, InvalidMove, Move, Standing
from games.tables import history, metrics, snapshots, timing
from games.tables.errors import BadMove, Stale
from games.tables.models import LogEntry, Seat, Status, Table
from games.tables.services.changes import lock, log, mark_present, own_seat, save
from games.tables.services.ending import finish
from games.tables.wording.refusals import explain


@metrics.MOVE_SECONDS.time()
@transaction.atomic
def make_move(*, table_id: str, user_id: int | None, seq: int, move: str) -> Table:
    table = lock(table_id)
    seat = own_seat(table, user_id)
    if seq != table.seq:
        raise Stale(_("The game had already moved on, so that move was not made."))
    if table.status != Status.PLAYING:
        raise BadMove(_("No game is in play at this table."))
    if table.game.turn != seat.index:
        raise BadMove(_("It is not your turn."))
    mark_present(table, seat)
    _stop_clock(table, seat)
    try:
        advance(table, Move.parse(move))
    except InvalidMove as error:
        raise BadMove(_("That is not a move.")) from error
    except IllegalMove as error:
        raise BadMove(explain(error)) from error
    save(table)
    return table


def _stop_clock(table: Table, seat: Seat) -> None:
    turn_ended = table.waiting_since + table.clock.turn_time
    if table.has_clock and turn_ended < timezone.now():
        overtime = max(timedelta(), timing.clock_time() - turn_ended)
        seat.bank = max(timedelta(), seat.bank - overtime)
        seat.save(update_fields=["bank"])


def advance(table: Table, move: Move, *, is_stand_in: bool = False) -> None:
    game = table.game.apply(move)
    table.snapshot = snapshots.keep(game, instead_of=table.snapshot)
    log(table, LogEntry.Kind.MOVE, str(move), is_stand_in=is_stand_in)
    metrics.MOVES.inc()
    if game.ending:
        finish(table)


def deal_next(table: Table) -> None:
    standing = table.game.standing if table.snapshot else Standing.opening(table.size)
    table.redeals = table.redeals + 1 if table.snapshot and not table.game.sheet else 0
    game = Game.resume(standing, table.conventions).deal(table.shuffle.layout(standing, table.redeals))
    table.snapshot = snapshots.keep(game, instead_of=table.snapshot)
    log(table, LogEntry.Kind.DEAL, history.layout_text(game.deals[-1].layout))
