"""The ways in which a table, or a person's part in it, ends."""

from django.utils import timezone

from games.engine import final_places
from games.tables.models import LogEntry, Seat, Status, Table
from games.tables.services.changes import log


def finish(table: Table) -> None:
    scores = table.game.scores
    for seat, score, place in zip(table.roster, scores, final_places(scores, table.leavers), strict=True):
        seat.score, seat.place = score, place
        seat.save(update_fields=["score", "place"])
    table.status = Status.FINISHED
    table.finished_at = timezone.now()


def call_off(table: Table) -> None:
    log(table, LogEntry.Kind.END)
    table.status = Status.CANCELLED
    table.finished_at = timezone.now()


def give_up_seat(table: Table, seat: Seat) -> None:
    """A computer plays on for the leaver, for as long as anyone is left to play with."""
    seat.left_at, seat.away_since = timezone.now(), None
    seat.save(update_fields=["left_at", "away_since"])
    if table.people:
        return
    if table.game.standing.deal == 1:
        call_off(table)
    else:
        log(table, LogEntry.Kind.END)
        finish(table)
