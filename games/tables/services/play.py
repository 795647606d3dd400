"""Deals and moves."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import Game, IllegalMove, InvalidMove, Move, Standing
from games.tables import history, snapshots
from games.tables.errors import BadMove, Stale
from games.tables.models import LogEntry, Seat, Status, Table
from games.tables.services.changes import lock, log, own_seat, save
from games.tables.services.ending import finish
from games.tables.wording.refusals import explain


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
    if table.turn_time is None:
        return
    overtime = max(timedelta(), timezone.now() - table.waiting_since - table.turn_time)
    if overtime or seat.away_since:
        seat.bank, seat.away_since = max(timedelta(), seat.bank - overtime), None
        seat.save(update_fields=["bank", "away_since"])


def advance(table: Table, move: Move) -> None:
    game = table.game.apply(move)
    table.snapshot = snapshots.dump(game)
    log(table, LogEntry.Kind.MOVE, str(move))
    if game.ending:
        finish(table)


def deal_next(table: Table) -> None:
    standing = table.game.standing if table.snapshot else Standing.opening(len(table.roster))
    table.deals_dealt += 1
    game = Game.resume(standing, table.conventions).shuffle_and_deal(f"{table.secret}:{table.deals_dealt}")
    table.snapshot = snapshots.dump(game)
    log(table, LogEntry.Kind.DEAL, history.layout_text(game.deals[-1].layout))
