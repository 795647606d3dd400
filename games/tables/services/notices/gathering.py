"""Calling people to a table before its first deal."""

from accounts.notifications import Kind, sender_of, settle, withdraw
from games.tables.domain import events
from games.tables.domain.state import Readiness

from .telling import tell


def invited(event: events.Invited) -> None:
    table, seat = event.table, event.seat
    tell(
        Kind.INVITED,
        table,
        seat.invitee_id,
        sender_id=event.inviter_id,
        until=seat.invited_until,
        stake=table.stake,
        is_rated=table.is_rated,
        is_slow=table.clock.is_slow,
        is_rematch=event.is_rematch,
    )


def invitation_ended(event: events.InvitationEnded) -> None:
    table, invitee_id = event.table, event.seat.invitee_id
    close = settle if event.is_accepted or event.is_declined else withdraw
    close(Kind.INVITED, table_key=table.id, user_id=invitee_id)
    if event.is_declined:
        inviter_id = sender_of(Kind.INVITED, table_key=table.id, user_id=invitee_id)
        is_still_seated = inviter_id and table.seat_of(inviter_id)
        tell(Kind.DECLINED, table, inviter_id if is_still_seated else table.host_id, sender_id=invitee_id)


def called(event: events.Called) -> None:
    withdraw(Kind.STARTED, table_key=event.table.id, user_id=event.seat.user_id)
    tell(Kind.STARTED, event.table, event.seat.user_id, is_waiting=True)


def game_started(event: events.GameStarted) -> None:
    """Whoever answered the ready check is here. A tournament calls its own."""
    table = event.table
    if table.is_solo or table.owner_path:
        return
    settle(Kind.STARTED, Kind.DECLINED, table_key=table.id)
    for seat in table.people:
        if seat.readiness != Readiness.HERE:
            # The first to move in a slow game is sent that call, and needs no second.
            tell(Kind.STARTED, table, seat.user_id, is_quiet=table.clock.is_slow and seat == table.on_turn)


def seat_freed(event: events.SeatFreed) -> None:
    """The table is no longer full, so nobody need hurry."""
    withdraw(Kind.STARTED, table_key=event.table.id)
    if not event.is_willing:
        tell(Kind.UNSEATED, event.table, event.seat.user_id)
