"""This app's share of moving a guest to the account that they have logged in to."""

from collections.abc import Collection

from django.db import transaction

from accounts.models import Block, User
from games.tables.domain.commands import HandOver
from games.tables.domain.decisions import decide
from games.tables.domain.state import TableState
from games.tables.models import LIVE, ChatLine, Seat, Status, Table
from games.tables.services import rows
from games.tables.services.seating import commit_seating


def move_seats(*, guest: User, account: User, but_for_events: Collection[str]) -> None:
    """Call it outside a transaction: one for all would lock the tables in no order.

    `but_for_events` has the paths of tournaments in which the account has an entry of its own.
    """
    tables = Table.objects.filter(seats__user=guest)
    live = {*tables.live().values_list("pk", flat=True), *guest.invitations.values_list("table", flat=True)}
    for table_id in sorted(live):
        _move_live_seat(table_id, guest, account, but_for_events)
    with transaction.atomic():
        over = tables.exclude(status__in=LIVE).exclude(owner_path__in=but_for_events)
        Seat.objects.filter(user=guest, table__in=over.exclude(seats__user=account)).update(user=account)
        Table.objects.filter(host=guest).exclude(status__in=LIVE).update(host=account)
        ChatLine.objects.filter(author=guest).update(author=account)


@transaction.atomic
def _move_live_seat(table_id: str, guest: User, account: User, but_for_events: Collection[str]) -> None:
    table, now = rows.lock(table_id)
    may_take_seat = table.owner_path not in but_for_events and not _is_kept_out(table, account)
    command = HandOver(guest.pk, account.pk, account.username, may_take_seat)
    commit_seating([(table, decide(table, command, now))])


def _is_kept_out(table: TableState, account: User) -> bool:
    """Nobody holds two hands. A block keeps people from starting a game, but ends none."""
    if table.seat_ever_of(account.pk):
        return True
    return table.status == Status.WAITING and Block.objects.between(account.pk, table.expected_ids).exists()
