"""Calling people to a table that is gathering."""

from typing import Any

from django.urls import reverse

from accounts.notifications import Kind, notify, settle, withdraw
from games.tables.domain import events
from games.tables.domain.state import Readiness


def invited(event: events.Invited) -> None:
    seat = event.seat
    facts = {"stake": event.table.stake, "is_rematch": event.is_rematch}
    _call(
        Kind.INVITED,
        event,
        seat.invitee_id,
        sender_id=event.inviter_id,
        until=seat.invited_until,
        facts=facts,
    )


def invitation_ended(event: events.InvitationEnded) -> None:
    table, invitee_id = event.table, event.seat.invitee_id
    close = settle if event.is_accepted or event.is_declined else withdraw
    close(Kind.INVITED, table_key=table.id, user_id=invitee_id)
    if event.is_declined:
        _call(Kind.DECLINED, event, table.host_id, sender_id=invitee_id)


def called(event: events.Called) -> None:
    withdraw(Kind.STARTED, table_key=event.table.id, user_id=event.seat.user_id)
    _call(Kind.STARTED, event, event.seat.user_id, facts={"is_waiting": True})


def game_started(event: events.GameStarted) -> None:
    """Whoever answered the ready check is here. A tournament calls its own."""
    table = event.table
    if table.is_solo or table.owner_path:
        return
    settle(Kind.STARTED, table_key=table.id)
    for seat in table.people:
        if seat.readiness != Readiness.HERE:
            _call(Kind.STARTED, event, seat.user_id)


def seat_freed(event: events.SeatFreed) -> None:
    """The table is no longer full, so nobody need hurry."""
    withdraw(Kind.STARTED, table_key=event.table.id)
    if not event.is_willing:
        _call(Kind.UNSEATED, event, event.seat.user_id)


def _call(kind: Kind, event: events.TableEvent, user_id: int | None, **details: Any) -> None:
    table = event.table
    if user_id:
        path = reverse("tables:table", args=[table.id])
        notify(
            kind,
            user_id=user_id,
            key=f"{table.id}:{table.revision}",
            path=path,
            table_key=table.id,
            **details,
        )
