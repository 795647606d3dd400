"""The ways in which a table, or a person's part in it, ends."""

from django.utils import timezone

from games.engine import final_places
from games.tables.models import CallOffReason, LeaveReason, LogEntry, Seat, Status, Table
from games.tables.services import stakes
from games.tables.services.changes import log
from games.tables.services.rating import count_game


def finish(table: Table) -> None:
    """Places, the payout and the ratings, all in the transaction of the last move.

    A profile would give a sealed table's scores away, so that game is counted when it is unsealed.
    """
    table.status = Status.FINISHED
    table.finished_at = timezone.now()
    for seat in table.people:
        if not seat.has_arrived:
            _mark_as_left(seat, LeaveReason.NO_SHOW)
    scores = table.game.scores
    for seat, score, place in zip(table.roster, scores, final_places(scores, table.leavers), strict=True):
        seat.score, seat.place = score, place
        seat.save(update_fields=["score", "place"])
    stakes.pay_out(table)
    if not table.is_sealed:
        count_game(table)


def call_off(table: Table, reason: str = "") -> None:
    log(table, LogEntry.Kind.END)
    stakes.refund(table, table.roster)
    table.status, table.call_off_reason = Status.CANCELLED, reason
    table.finished_at = timezone.now()


def give_up_seat(table: Table, seat: Seat, reason: str = "") -> None:
    """A computer plays on for the leaver, for as long as anyone is left to play with."""
    if is_no_show(table, seat):
        call_off(table, CallOffReason.NO_SHOW)
        return
    _mark_as_left(seat, reason)
    if table.people or table.event_path:
        return
    if table.game.standing.deal == 1:
        call_off(table, CallOffReason.DESERTED)
    else:
        log(table, LogEntry.Kind.END)
        finish(table)


def is_no_show(table: Table, seat: Seat) -> bool:
    """Nobody answers for a quick match that they never saw. A tournament's entrants were told to come."""
    return not seat.has_arrived and not table.event_path


def _mark_as_left(seat: Seat, reason: str) -> None:
    seat.left_at, seat.leave_reason, seat.away_since = timezone.now(), reason, None
    seat.save(update_fields=["left_at", "leave_reason", "away_since"])
