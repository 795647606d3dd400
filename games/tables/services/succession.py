"""This app's share of moving a guest to the account that they have logged in to."""

from collections.abc import Collection

from django.db import transaction

from accounts.models import Block, User
from games.tables.models import LIVE, ChatLine, Seat, Seeker, Status, Table
from games.tables.services.changes import lock, save
from games.tables.services.rating import note_rating
from games.tables.services.seating import leave_table


def drop_seeker(*, guest: User) -> None:
    """The guest's place in the queue goes, since no page of the account watches it."""
    Seeker.objects.filter(user=guest).delete()


def move_seats(*, guest: User, account: User, but_for_events: Collection[str]) -> None:
    """Call it outside a transaction: one for all would lock the tables in no order.

    `but_for_events` has the paths of tournaments in which the account has an entry of its own.
    """
    tables = Table.objects.filter(seats__user=guest)
    for table_id in tables.live().order_by("pk").values_list("pk", flat=True):
        _move_live_seat(table_id, guest, account, but_for_events)
    with transaction.atomic():
        over = tables.exclude(status__in=LIVE).exclude(event_path__in=but_for_events)
        Seat.objects.filter(user=guest, table__in=over.exclude(seats__user=account)).update(user=account)
        Table.objects.filter(host=guest).exclude(status__in=LIVE).update(host=account)
        ChatLine.objects.filter(author=guest).update(author=account)


@transaction.atomic
def _move_live_seat(table_id: str, guest: User, account: User, but_for_events: Collection[str]) -> None:
    """A seat that the account may not have is left, so that nobody waits for it."""
    table = lock(table_id)
    seat = next((each for each in table.roster if each.user_id == guest.pk), None)
    if seat is None:
        return
    may_move = table.event_path not in but_for_events and not _is_kept_out(table, account)
    if may_move:
        seat.user = account
        note_rating(table, seat)
    if table.host_id == guest.pk and any(each.user_id == account.pk for each in table.roster):
        table.host = account
    save(table, in_lobby=True)
    if not may_move and not seat.left_at:
        leave_table(table_id=table_id, user_id=guest.pk)


def _is_kept_out(table: Table, account: User) -> bool:
    """Nobody holds two hands. A block keeps people from starting a game, but ends none."""
    others = [seat.user_id for seat in table.roster]
    if account.pk in others:
        return True
    return table.status == Status.WAITING and Block.objects.between(account.pk, others).exists()
