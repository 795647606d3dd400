"""Calling people back to a game in play: to their move in a slow one, and to the start and end of a pause."""

from django.urls import reverse
from django.utils import timezone

from accounts.friends import presence
from accounts.notifications import Kind, notify, notify_all, settle
from games.tables.domain import events, timing
from games.tables.domain.state import TableState
from games.tables.domain.time_controls import Slow


def turn_started(event: events.TurnStarted) -> None:
    table = event.table
    if not isinstance(table.time_control, Slow):
        return
    settle(Kind.TURN, table_key=table.id)
    if (seat := table.on_turn) and seat.user_id and not timing.is_servers_turn(table):
        key, path = f"{table.id}:{table.seq}", _path(table)
        notify(Kind.TURN, user_id=seat.user_id, key=key, path=path, table_key=table.id, until=table.due_at)


def paused(event: events.Paused) -> None:
    settle(Kind.TURN, Kind.RESUMED, table_key=event.table.id)
    _tell_those_elsewhere(Kind.PAUSED, event.table)


def resume_asked(event: events.ResumeAsked) -> None:
    """Each player calls the others at most once an hour."""
    table, asker = event.table, event.seat
    settle(Kind.PAUSED, table_key=table.id, user_id=asker.user_id)
    notify_all(
        Kind.PAUSED,
        user_ids=_elsewhere(table) - {seat.user_id for seat in table.people if seat.has_asked},
        key=f"{table.id}:{asker.number}:{timezone.now():%F %H}",
        path=_path(table),
        table_key=table.id,
        sender_id=asker.user_id,
        facts={"is_asked": True},
    )


def resumed(event: events.Resumed) -> None:
    settle(Kind.PAUSED, table_key=event.table.id)
    _tell_those_elsewhere(Kind.RESUMED, event.table)


def _tell_those_elsewhere(kind: Kind, table: TableState) -> None:
    """At most once a minute, since anybody may pause and resume a friendly table as often as they like."""
    if not table.is_solo:
        key = f"{table.id}:{timezone.now():%F %H:%M}"
        notify_all(kind, user_ids=_elsewhere(table), key=key, path=_path(table), table_key=table.id)


def _elsewhere(table: TableState) -> set[int]:
    user_ids = [seat.user_id for seat in table.people if seat.user_id]
    return {user_id for user_id in user_ids if not presence.is_looking(user_id, _path(table))}


def _path(table: TableState) -> str:
    return reverse("tables:table", args=[table.id])
