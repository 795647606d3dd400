"""Sitting down, the ready check before the first deal, and getting up."""

from datetime import timedelta

from django.utils.translation import gettext as _

from core.errors import Refused
from games.engine.shuffle import WORD

from . import events, invitations
from .commands import FillWithComputers, HandOver, Invite, Leave, SayReady, Sit, StopWaitingFor
from .draft import Draft
from .ending import call_off, give_up_seat, make_casual
from .playing import deal_next
from .reasons import CasualReason
from .state import Readiness, SeatState, Status

# A page that is in sight answers a ready check by itself, well within this.
ANSWER_TIME = timedelta(seconds=15)


def sit(draft: Draft, command: Sit) -> None:
    """Asking twice, from two tabs say, gives one seat."""
    table = draft.table
    if own := table.seat_of(command.user_id):
        if table.status == Status.WAITING and command.has_arrived and not command.in_browser:
            _ready_without_a_page(draft, own)
        return
    if reserved := table.seat_reserved_for(command.user_id):
        invitations.end(draft, reserved, is_accepted=True)
    number = reserved.number if reserved else invitations.open_seat(draft, command.number)
    if not WORD.fullmatch(command.word):
        raise Refused(_("A word for the shuffle has up to 32 Latin letters and digits."))
    draft.set_seat(
        number,
        user_id=command.user_id,
        username=command.username,
        word=command.word,
        readiness=Readiness.CALLED if command.in_browser else Readiness.ALWAYS,
        in_browser=command.in_browser,
        has_arrived=command.has_arrived,
        # Without it, the others wait only one move's time for a no-show.
        bank=table.clock.bank_time if command.has_arrived else timedelta(),
    )
    draft.set(waiting_since=draft.now.wall)
    draft.emit(events.SeatTaken)
    if draft.table.is_full:
        _check_readiness(draft)


def _ready_without_a_page(draft: Draft, seat: SeatState) -> None:
    """A program cannot answer a ready check, so asking for its seat again answers this and any later one."""
    say_ready(draft, SayReady(seat.user_id))
    if draft.table.status == Status.WAITING:
        draft.set_seat(seat.number, readiness=Readiness.ALWAYS)


def fill_with_computers(draft: Draft, command: FillWithComputers) -> None:
    """A rated table stays rated only for a host who is alone at it."""
    table = draft.table
    if table.is_full or not table.is_live:
        raise Refused(_("This table has no open seat."))
    if draft.own_seat(command.user_id).user_id != table.host_id:
        raise Refused(_("Only the host may seat computer players."))
    if table.stake:
        raise Refused(_("There are no stakes at a table with computer players."))
    invitations.withdraw_all(draft)
    for seat in table.seats:
        if seat.is_vacant:
            draft.set_seat(seat.number, bot=command.level)
    if not draft.table.is_solo:
        make_casual(draft, CasualReason.COMPUTERS)
    _check_readiness(draft)


def _check_readiness(draft: Draft, *, but_for: SeatState | None = None) -> None:
    table = draft.table
    asked = [seat for seat in table.people if seat.readiness != Readiness.ALWAYS and seat != but_for]
    # Nobody is expected to be at a slow table: each is called to their own move.
    if table.is_solo or table.clock.is_slow or not asked:
        start(draft)
        return
    draft.set(waiting_since=draft.now.wall)
    for seat in asked:
        draft.set_seat(seat.number, readiness=Readiness.CALLED)
        draft.emit(events.Called, seat=seat)


def say_ready(draft: Draft, command: SayReady) -> None:
    """Those who answered long before the last may have gone since, so they are asked again."""
    table, seat = draft.table, draft.table.seat_of(command.user_id)
    if not (seat and seat.readiness == Readiness.CALLED and table.status == Status.WAITING and table.is_full):
        return
    draft.set_seat(seat.number, readiness=Readiness.HERE)
    if any(each.readiness == Readiness.CALLED for each in draft.table.people):
        return
    if draft.now.wall - table.waiting_since <= ANSWER_TIME:
        start(draft)
    else:
        _check_readiness(draft, but_for=draft.table.seats[seat.number])


def stop_waiting_for(draft: Draft, command: StopWaitingFor) -> None:
    """Nothing happens if they have come meanwhile."""
    table, own = draft.table, draft.own_seat(command.user_id)
    seat = next((each for each in table.seats if each.username == command.username != own.username), None)
    if seat is None or table.status != Status.WAITING:
        return
    if seat.invitee_id:
        invitations.end(draft, seat)
    elif table.is_full and seat.readiness == Readiness.CALLED:
        if draft.now.healthy - table.waiting_since <= ANSWER_TIME:
            raise Refused(_("They have only just been called. Give them a few seconds."))
        _get_up(draft, seat, is_willing=False)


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
    if invited := draft.table.seat_reserved_for(command.guest_id):
        invitations.end(draft, invited)
        if command.may_take_seat:
            again = Invite(draft.table.host_id, command.user_id, command.username, invited.number)
            invitations.invite(draft, again)
    if seat and command.may_take_seat:
        if invited := draft.table.seat_reserved_for(command.user_id):
            invitations.end(draft, invited, is_accepted=True)
        draft.set_seat(seat.number, user_id=command.user_id, username=command.username)
        draft.emit(events.SeatTaken)
    if draft.table.host_id == command.guest_id and draft.table.seat_ever_of(command.user_id):
        draft.set(host_id=command.user_id)
    if draft.table.seat_of(command.guest_id):
        leave(draft, Leave(command.guest_id))


def _get_up(draft: Draft, seat: SeatState, *, is_willing: bool = True) -> None:
    draft.set_seat(seat.number, user_id=None, username="", word="", rating=None, is_provisional=False)
    draft.emit(events.SeatFreed, seat=seat, is_willing=is_willing)
    table = draft.table
    if not table.people:
        call_off(draft)
    elif not table.seat_of(table.host_id):
        draft.set(host_id=table.people[0].user_id)
