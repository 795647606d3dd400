"""The two ends of every change: lock the table; then save it and tell everyone."""

from collections.abc import Callable

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.tables import publish, rows, timing
from games.tables.alarms import Due, alarms
from games.tables.errors import NotSeated
from games.tables.models import LIVE, LogEntry, Seat, Table
from games.tables.state import TableState


def lock(table_id: str) -> Table:
    # SQLite has no row locks, and needs none: its transactions take turns.
    for_update = " FOR UPDATE" if connection.features.has_select_for_update else ""
    for table in rows.select(Table, f"WHERE t.id = %s{for_update}", table_id):
        table.as_locked = vars(table).copy()
        return table
    raise Table.DoesNotExist(table_id)


def own_seat(table: Table, user_id: int | None) -> Seat:
    if seat := table.seat_of(user_id):
        return seat
    raise NotSeated(_("You are not seated at this table."))


def mark_present(table: Table, seat: Seat) -> bool:
    """Give a seat back from the computer that stood in. False if its person was here all along."""
    if seat.has_arrived and not seat.away_since:
        return False
    if not seat.has_arrived:
        seat.bank = table.clock.bank_time
    seat.has_arrived, seat.away_since = True, None
    seat.save(update_fields=["bank", "has_arrived", "away_since"])
    return True


def log(table: Table, kind: LogEntry.Kind, text: str = "", *, is_stand_in: bool = False) -> None:
    table.seq += 1
    table.waiting_since = timezone.now()
    rows.insert(
        LogEntry,
        table_id=table.id,
        seq=table.seq,
        kind=kind,
        text=text,
        is_stand_in=is_stand_in,
        at=table.waiting_since,
    )


def save(table: Table, *, in_lobby: bool = False) -> None:
    """`in_lobby` marks a change that the lobby shows. A table's end is always one."""
    table.revision += 1
    table.due_at = timing.next_due(table)
    if table.as_locked:
        rows.update(table, before=table.as_locked)
    else:
        table.save()
    state = TableState.of(table)
    # The change stands even if nobody can be told: sockets catch up on their heartbeat, and the sweep
    # finds the due time.
    transaction.on_commit(lambda: publish.table_changed(state), robust=True)
    if table.is_public and (in_lobby or table.status not in LIVE):
        transaction.on_commit(publish.lobby_changed, robust=True)
    if timing.is_pausing(table):
        transaction.on_commit(_alarm_for(table), robust=True)


def _alarm_for(table: Table) -> Callable[[], None]:
    due, at = Due(table.id, table.seq), timing.pause_ends(table).timestamp()
    if not timing.is_thinking(table):
        return lambda: alarms.set(due, at)
    snapshot, deadline = table.snapshot, timing.wait_ends(table).timestamp()
    return lambda: alarms.set_after_thinking(due, at, snapshot=snapshot, deadline=deadline)
