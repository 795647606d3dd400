"""Sitting down and getting up."""

from datetime import timedelta

from django.utils.translation import gettext as _

from core.errors import Refused
from games.engine.shuffle import WORD

from . import events
from .commands import FillWithComputers, HandOver, Leave, Sit
from .draft import Draft
from .ending import call_off, give_up_seat, make_casual
from .playing import deal_next
from .reasons import CasualReason
from .state import SeatState, Status


def sit(draft: Draft, command: Sit) -> None:
    """Asking twice, from two tabs say, gives one seat. A full table starts."""
    table = draft.table
    if table.seat_of(command.user_id):
        return
    _check_waiting(draft)
    if not WORD.fullmatch(command.word):
        raise Refused(_("A word for the shuffle has up to 32 Latin letters and digits."))
    open_seats = [seat.number for seat in table.seats if seat.is_open]
    draft.set_seat(
        open_seats[0] if command.number is None else command.number,
        user_id=command.user_id,
        username=command.username,
        word=command.word,
        has_arrived=command.has_arrived,
        # Without it, the others wait only one move's time for a no-show.
        bank=table.clock.bank_time if command.has_arrived else timedelta(),
    )
    draft.set(waiting_since=draft.now.wall)
    draft.emit(events.SeatTaken)
    if len(open_seats) == 1:
        start(draft)


def fill_with_computers(draft: Draft, command: FillWithComputers) -> None:
    """A rated table stays rated only for a host who is alone at it."""
    table = draft.table
    _check_waiting(draft)
    if draft.own_seat(command.user_id).user_id != table.host_id:
        raise Refused(_("Only the host may seat computer players."))
    if table.stake:
        raise Refused(_("There are no stakes at a table with computer players."))
    for seat in table.seats:
        if seat.is_open:
            draft.set_seat(seat.number, bot=command.level)
    if not draft.table.is_solo:
        make_casual(draft, CasualReason.COMPUTERS)
    start(draft)


def start(draft: Draft) -> None:
    table = draft.table
    draft.set(status=Status.PLAYING, has_clock=table.policy.always_has_clock or not table.is_solo)
    draft.emit(events.GameStarted)
    deal_next(draft)


def leave(draft: Draft, command: Leave) -> None:
    seat = draft.own_seat(command.user_id)
    if draft.table.status == Status.WAITING:
        _get_up(draft, seat)
    elif draft.table.is_playing:
        give_up_seat(draft, seat)


def hand_over(draft: Draft, command: HandOver) -> None:
    """A seat that the account may not have is left, so that nobody waits for it."""
    seat = draft.table.seat_ever_of(command.guest_id)
    if seat and command.may_take_seat:
        draft.set_seat(seat.number, user_id=command.user_id, username=command.username)
        draft.emit(events.SeatTaken)
    if draft.table.host_id == command.guest_id and draft.table.seat_ever_of(command.user_id):
        draft.set(host_id=command.user_id)
    if draft.table.seat_of(command.guest_id):
        leave(draft, Leave(command.guest_id))


def _get_up(draft: Draft, seat: SeatState) -> None:
    draft.set_seat(seat.number, user_id=None, username="", word="", rating=None, is_provisional=False)
    draft.emit(events.SeatFreed, seat=seat)
    table = draft.table
    if not table.people:
        call_off(draft)
    elif not table.seat_of(table.host_id):
        draft.set(host_id=table.people[0].user_id)


def _check_waiting(draft: Draft) -> None:
    if draft.table.status != Status.WAITING:
        raise Refused(_("This table has no open seat."))
