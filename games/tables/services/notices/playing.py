"""Calling people back to a game: to their move in a slow one, around a pause, and to the result."""

from accounts.models import Notification
from accounts.notifications import Kind, settle, withdraw
from accounts.notifications.services import settle_these
from core.limits import Limit, LimitExceeded
from games.tables.domain import events, timing
from games.tables.domain.reasons import LeaveReason
from games.tables.domain.state import SeatState, TableState
from games.tables.domain.time_controls import Slow

from .telling import elsewhere, tell

# Anybody may pause and resume a friendly table as often as they like. Beyond this, nothing of it is sent.
PAUSE_CALLS = Limit("pause-calls", count=10, seconds=60 * 60)


def turn_started(event: events.TurnStarted) -> None:
    table = event.table
    if isinstance(table.time_control, Slow):
        settle(Kind.TURN, table_key=table.id)
        if seat := _awaited(table):
            tell(Kind.TURN, table, seat.user_id, until=table.due_at)


def paused(event: events.Paused) -> None:
    table = event.table
    settle(Kind.STARTED, Kind.TURN, Kind.RESUMED, table_key=table.id)
    for seat in _called_back(table):
        _tell_of_pause(Kind.PAUSED, table, seat)


def resume_asked(event: events.ResumeAsked) -> None:
    table, asker_id = event.table, event.seat.user_id
    settle(Kind.PAUSED, table_key=table.id, user_id=asker_id)
    for seat in _called_back(table):
        if not seat.has_asked:
            _tell_of_pause(Kind.PAUSED, table, seat, sender_id=asker_id)


def not_ready(event: events.ResumeTakenBack | events.SeatLeft) -> None:
    asked = Notification.objects.filter(kind=Kind.PAUSED, table_key=event.table.id, sender=event.seat.user_id)
    settle_these(asked)


def resumed(event: events.Resumed) -> None:
    """The pause had ended the call to a slow game's move, whose time now runs again."""
    table, awaited = event.table, _awaited(event.table)
    settle(Kind.PAUSED, table_key=table.id)
    for seat in _called_back(table):
        if seat == awaited:
            tell(Kind.TURN, table, seat.user_id, until=table.due_at, is_quiet=_has_had_enough(seat))
        else:
            _tell_of_pause(Kind.RESUMED, table, seat)


def seat_left(event: events.SeatLeft) -> None:
    """Nothing calls a leaver back any more. One who did not choose to go is told why the seat went."""
    table, seat = event.table, event.seat
    settle(*Kind, table_key=table.id, user_id=seat.user_id)
    if event.reason in (LeaveReason.AWAY, LeaveReason.MISSED) and elsewhere(table, [seat]):
        tell(Kind.UNSEATED, table, seat.user_id, reason=event.reason)


def game_ended(event: events.TableEvent) -> None:
    table, is_called_off = event.table, isinstance(event, events.CalledOff)
    settle(*(kind for kind in Kind if kind not in (Kind.FINISHED, Kind.UNSEATED)), table_key=table.id)
    # A tournament speaks for the tables that it calls off, and nobody misses a lone game that never was.
    if is_called_off and (table.owner_path or table.is_solo or not table.snapshot):
        return
    for seat in elsewhere(table, table.people):
        if is_called_off:
            tell(Kind.FINISHED, table, seat.user_id, is_called_off=True)
        else:
            # A program may finish hundreds of lone games in a day.
            tell(Kind.FINISHED, table, seat.user_id, is_quiet=table.is_solo, place=seat.place)


def _awaited(table: TableState) -> SeatState | None:
    """The person whose move a slow game waits for."""
    is_waiting = isinstance(table.time_control, Slow) and not timing.is_servers_turn(table)
    return table.on_turn if is_waiting else None


def _called_back(table: TableState) -> list[SeatState]:
    return [] if table.is_solo else elsewhere(table, table.people)


def _tell_of_pause(kind: Kind, table: TableState, seat: SeatState, sender_id: int | None = None) -> None:
    """It takes the place of the last one of its kind."""
    withdraw(kind, table_key=table.id, user_id=seat.user_id)
    is_quiet = _has_had_enough(seat)
    tell(kind, table, seat.user_id, sender_id=sender_id, is_quiet=is_quiet, is_asked=sender_id is not None)


def _has_had_enough(seat: SeatState) -> bool:
    try:
        PAUSE_CALLS.spend(seat.id)
    except LimitExceeded:
        return True
    return False
