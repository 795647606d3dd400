"""Pausing a game and going on with it. A seat that `has_asked` wants whichever of the two is not the case."""

from datetime import timedelta

from django.utils.translation import gettext as _

from core.errors import Refused

from . import events
from .commands import GoOn, Pause, Resume
from .draft import Draft
from .playing import mark_present
from .state import SeatState
from .time_controls import Live


def ask_to_pause(draft: Draft, command: Pause) -> None:
    """In a paused game, it takes back the person's wish to go on."""
    table, seat = draft.table, _asker(draft, command.user_id)
    if table.paused_at:
        draft.set_seat(seat.number, has_asked=False)
        draft.emit(events.ResumeTakenBack, seat=seat)
    elif table.is_friendly:
        pause(draft)
    else:
        draft.set_seat(seat.number, has_asked=True)


def ask_to_resume(draft: Draft, command: Resume) -> None:
    """In a running game, it declines the request to pause."""
    seat = _asker(draft, command.user_id)
    if not draft.table.paused_at:
        _forget_requests(draft)
        return
    if command.go_on is GoOn.WITHOUT_OTHERS and not draft.table.is_friendly:
        raise Refused(_("This game goes on only when every player has asked."))
    draft.set_seat(seat.number, has_asked=True)
    missing = [each for each in draft.table.people if not each.has_asked]
    are_away = command.go_on is GoOn.WITHOUT_THE_AWAY and all(each.is_absent for each in missing)
    if draft.table.is_friendly and (are_away or command.go_on is GoOn.WITHOUT_OTHERS):
        _resume(draft, without=missing)
    elif missing and not seat.has_asked:
        draft.emit(events.ResumeAsked, seat=seat)


def count_heads(draft: Draft) -> None:
    """After any command, since the last person to ask, leave or go away may settle the matter."""
    table, people = draft.table, draft.table.people
    if not (table.is_playing and people):
        return
    if all(seat.has_asked for seat in people):
        if table.paused_at:
            _resume(draft, without=[])
        else:
            pause(draft)
    elif not table.paused_at and all(seat.away_since for seat in people) and table.is_friendly:
        pause(draft)


def pause(draft: Draft) -> None:
    _forget_requests(draft)
    draft.set(paused_at=draft.now.wall)
    draft.emit(events.Paused)


def put_off(draft: Draft, delay: timedelta) -> None:
    """Move the start of every wait, so that the time already used stays the same."""
    draft.set(waiting_since=draft.table.waiting_since + delay)
    for seat in draft.table.seats:
        if seat.away_since:
            draft.set_seat(seat.number, away_since=seat.away_since + delay)


def _resume(draft: Draft, *, without: list[SeatState]) -> None:
    table, now = draft.table, draft.now.wall
    put_off(draft, now - (table.paused_at or now))
    _forget_requests(draft)
    draft.set(paused_at=None)
    for seat in table.people:
        if seat in without and isinstance(table.time_control, Live):
            draft.set_seat(seat.number, away_since=now)
            draft.emit(events.PresenceChanged)
        elif table.is_friendly:
            draft.set_seat(seat.number, missed_moves=0)
    draft.emit(events.Resumed)


def _asker(draft: Draft, user_id: int | None) -> SeatState:
    seat = draft.own_seat(user_id)
    if not draft.table.is_playing:
        raise Refused(_("No game is in play at this table."))
    # A pause ends with the game called off, which would spare a lone player a rated defeat.
    if not draft.table.has_clock and (draft.table.is_rated or not draft.table.policy.allows_pauses):
        raise Refused(_("This game has no clock, and so needs no pause."))
    if not draft.table.policy.allows_pauses:
        raise Refused(_("A tournament game cannot be paused."))
    mark_present(draft, seat)
    return seat


def _forget_requests(draft: Draft) -> None:
    for seat in draft.table.seats:
        if seat.has_asked:
            draft.set_seat(seat.number, has_asked=False)
