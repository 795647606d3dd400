"""The ways in which a table, or a person's part in it, ends."""

from django.utils import timezone

from games.engine import Conventions, final_places
from games.tables import history
from games.tables.models import LogEntry, Seat, Status, Table
from games.tables.services import stakes
from games.tables.services.changes import log
from games.tables.tallies import tally
from ratings.models import Pool
from ratings.services import Finisher, record_game


def pool_for(conventions: Conventions) -> Pool:
    return Pool.SHORT if conventions.deal_limit else Pool.FULL


def pool_of(table: Table) -> Pool:
    is_solo = sum(not seat.bot for seat in table.roster) == 1
    return Pool.SOLO if is_solo else pool_for(table.conventions)


def finish(table: Table) -> None:
    """Places, the payout and the ratings, all in the transaction of the last move."""
    table.status = Status.FINISHED
    table.finished_at = timezone.now()
    for seat in table.people:
        if not seat.has_arrived:
            _mark_as_left(seat)
    game = history.finished_deals(table)
    places, points = final_places(game.scores, table.leavers), stakes.pay_out(table)
    finishers = [
        Finisher(
            user_id=seat.user_id,
            bot=seat.bot,
            place=places[index],
            score=game.scores[index],
            left=seat.left_at is not None,
            points=points[index],
            tally=tally(game, index),
        )
        for index, seat in enumerate(table.roster)
    ]
    changes = record_game(
        game_id=table.id,
        pool=pool_of(table),
        rated=table.is_rated,
        finished_at=table.finished_at,
        finishers=finishers,
    )
    for seat, finisher, change in zip(table.roster, finishers, changes, strict=True):
        seat.score, seat.place, seat.rating_change = finisher.score, finisher.place, change
        seat.save(update_fields=["score", "place", "rating_change"])


def call_off(table: Table) -> None:
    log(table, LogEntry.Kind.END)
    stakes.refund(table, table.roster)
    table.status = Status.CANCELLED
    table.finished_at = timezone.now()


def give_up_seat(table: Table, seat: Seat) -> None:
    """A computer plays on for the leaver, for as long as anyone is left to play with."""
    _mark_as_left(seat)
    if table.people or table.event_path:
        return
    if table.game.standing.deal == 1:
        call_off(table)
    else:
        log(table, LogEntry.Kind.END)
        finish(table)


def _mark_as_left(seat: Seat) -> None:
    seat.left_at, seat.away_since = timezone.now(), None
    seat.save(update_fields=["left_at", "away_since"])
