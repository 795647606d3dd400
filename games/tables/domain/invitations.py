"""An invitation is a reserved seat. So accepting, declining, withdrawing and expiring all take one lock."""

from datetime import timedelta

from django.utils.translation import gettext as _

from core.errors import Refused

from . import events
from .commands import Decline, Invite
from .draft import Draft
from .state import SeatState, Status

LIFETIME = timedelta(minutes=30)
LIFETIME_AT_A_SLOW_TABLE = timedelta(days=7)


def invite(draft: Draft, command: Invite) -> None:
    """Whoever is seated may, as they may pass the link on. Asking twice reserves one seat."""
    table = draft.table
    draft.own_seat(command.user_id)
    if table.seat_of(command.invitee_id) or table.seat_reserved_for(command.invitee_id):
        return
    number = open_seat(draft, command.number)
    until = draft.now.wall + (LIFETIME_AT_A_SLOW_TABLE if table.clock.is_slow else LIFETIME)
    draft.set_seat(number, invitee_id=command.invitee_id, username=command.username, invited_until=until)
    draft.set(waiting_since=draft.now.wall)
    seat = draft.table.seats[number]
    draft.emit(events.Invited, seat=seat, inviter_id=command.user_id, is_rematch=command.is_rematch)


def open_seat(draft: Draft, wanted: int | None = None) -> int:
    table = draft.table
    if table.status == Status.CANCELLED:
        raise Refused(_("This table is closed: its game was called off."))
    for seat in table.seats:
        if table.status == Status.WAITING and seat.is_open and wanted in (None, seat.number):
            return seat.number
    raise Refused(_("This table has no open seat."))


def decline(draft: Draft, command: Decline) -> None:
    if seat := draft.table.seat_reserved_for(command.user_id):
        end(draft, seat, is_declined=not command.is_silent)


def expire(draft: Draft) -> None:
    for seat in draft.table.seats:
        if seat.invited_until and seat.invited_until <= draft.now.healthy:
            end(draft, seat)


def withdraw_all(draft: Draft) -> None:
    for seat in draft.table.seats:
        if seat.invitee_id:
            end(draft, seat)


def end(draft: Draft, seat: SeatState, **how: bool) -> None:
    draft.set_seat(seat.number, invitee_id=None, username="", invited_until=None)
    draft.emit(events.InvitationEnded, seat=seat, **how)
