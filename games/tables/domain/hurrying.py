"""A person's say in the table's speed: premoves, skipping a pause, and making the game wait."""

from datetime import timedelta

from django.utils.translation import gettext as _

from games.engine import premoves

from . import events, timing
from .commands import HidePage, MakeMove, Prefer, Premove, SkipPause
from .draft import Draft
from .errors import BadMove, Stale
from .playing import check_running, make_move, mark_active, parse_move
from .time_controls import Untimed
from .waiting import move_on


def premove(draft: Draft, command: Premove) -> None:
    table, seat = draft.table, draft.own_seat(command.user_id)
    if not command.move:
        draft.set_seat(seat.number, premove="")
        return
    check_running(table)
    view, move = table.game.view(seat.number), parse_move(command.move)
    if not command.meaning or command.meaning != premoves.meaning(view):
        raise Stale(_("The position has changed, so choose again."))
    if not premoves.is_possible(view, move):
        raise BadMove(_("That cannot be played ahead of your turn here."))
    if view.legal:  # Their turn came while it was on its way.
        make_move(draft, MakeMove(command.user_id, table.seq, command.move, in_browser=True))
    else:
        mark_active(draft, seat, in_browser=True)
        draft.set_seat(seat.number, premove=str(move))


def skip_pause(draft: Draft, command: SkipPause) -> None:
    """For a person who has the table to themselves."""
    table, seat, now = draft.table, draft.own_seat(command.user_id), draft.now
    if table.seq != command.seq or table.people != [seat] or not timing.is_servers_turn(table):
        return
    if not timing.waits_for_hard_bot(table):
        move_on(draft, command.seed)
    elif (left := timing.pause_ends(table, now.pace) - now.wall) > timedelta():
        draft.set(waiting_since=table.waiting_since - left)
        draft.emit(events.WaitChanged)


def hide_page(draft: Draft, command: HidePage) -> None:
    table, seat = draft.table, draft.own_seat(command.user_id)
    if table.is_playing and seat.in_browser and isinstance(table.time_control, Untimed):
        draft.set_seat(seat.number, is_hidden=True)


def prefer(draft: Draft, command: Prefer) -> None:
    if draft.table.is_playing and (seat := draft.table.seat_of(command.user_id)):
        draft.set_seat(seat.number, speed=command.speed, plays_forced_cards=command.plays_forced_cards)
