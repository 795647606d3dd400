"""What the server does when nobody else does: it deals, moves for computers, and runs the clocks."""

from datetime import timedelta

from games.bots import Level, choose_move, stand_in_move
from games.engine import Move

from . import events, invitations, timing
from .commands import Tick
from .draft import Draft
from .ending import call_off, give_up_seat, is_no_show
from .pausing import pause, put_off
from .playing import advance, deal_next, take_the_rest
from .reasons import CallOffReason, LeaveReason
from .state import SeatState, Status
from .time_controls import MISSED_MOVES_LIMIT, Live, Timeout
from .wishes import computer_claims, wished_move


def forgive_downtime(draft: Draft) -> None:
    """Give the table back any time for which the portal has been down since its last change."""
    table, now = draft.table, draft.now
    if table.downtime >= now.downtime or not table.is_live:
        return
    draft.set(downtime=now.downtime)
    if table.paused_at:
        # All of its waits began before the pause, and are given the pause itself when it ends.
        draft.set(paused_at=(paused_at := timing.forgiven(table.paused_at, table.downtime, now)))
        put_off(draft, paused_at - table.paused_at)
        return
    draft.set(waiting_since=timing.forgiven(table.waiting_since, table.downtime, now))
    for seat in table.seats:
        if seat.away_since:
            draft.set_seat(seat.number, away_since=timing.forgiven(seat.away_since, table.downtime, now))


def give_time(draft: Draft) -> None:
    """A fault that lasts may fill the banks, but not without end."""
    table = draft.table
    if table.is_running and isinstance(table.time_control, Live):
        for seat in table.people:
            if not seat.away_since:
                draft.set_seat(
                    seat.number, bank=min(seat.bank, table.clock.bank_time) + timing.TIME_FOR_A_FAULT
                )


def tick(draft: Draft, command: Tick) -> None:
    table, now = draft.table, draft.now
    if table.seq != command.seq or not table.is_live:
        return
    absences = timing.absences(table)
    if command.bot_move:
        # The game may have been paused or held while it chose.
        if timing.waits_for_hard_bot(table):
            advance(draft, Move.parse(command.bot_move))
    elif table.paused_at:
        if table.paused_at + timing.PAUSE_LIMIT <= now.healthy:
            call_off(draft, CallOffReason.PAUSED)
    elif table.status == Status.WAITING:
        invitations.expire(draft)
        if timing.unused_at(table) <= now.healthy:
            call_off(draft, CallOffReason.UNFILLED if table.clock.is_slow else CallOffReason.UNUSED)
    elif absences and absences[0][0] <= now.healthy:
        give_up_seat(draft, absences[0][1], LeaveReason.AWAY)
    elif timing.is_pausing(table):
        if timing.wait_ends(table, now.pace) <= now.wall:
            move_on(draft, command.seed)
    elif timing.wait_ends(table, now.pace) <= now.healthy:
        seat = table.on_turn
        _time_out(draft, seat if seat and not seat.bot else table.people[0])


def move_on(draft: Draft, seed: int) -> None:
    """Do what the server was pausing before."""
    table, seat = draft.table, draft.table.on_turn
    if seat is None:
        deal_next(draft)
    elif computer_claims(table):
        take_the_rest(draft, seat)
    elif seat.bot:
        # The hard player chooses elsewhere, so here its time is up.
        level = Level.MEDIUM if seat.bot == Level.HARD else Level(seat.bot)
        advance(draft, choose_move(table.game.view(seat.number), level, seed))
    elif move := wished_move(table):
        advance(draft, move)
    else:
        _stand_in(draft, seat)


def _time_out(draft: Draft, seat: SeatState) -> None:
    timeout = draft.table.time_control.timeout
    if timeout is Timeout.LOSE_SEAT or is_no_show(draft.table, seat):
        give_up_seat(draft, seat, LeaveReason.IDLE)
    elif timeout is Timeout.STAND_IN:
        draft.set_seat(seat.number, bank=timedelta(), away_since=draft.now.wall)
        draft.emit(events.PresenceChanged)
        _stand_in(draft, seat)
    else:
        _miss_move(draft, seat)


def _miss_move(draft: Draft, seat: SeatState) -> None:
    draft.set_seat(seat.number, missed_moves=seat.missed_moves + 1)
    _stand_in(draft, seat)
    if draft.table.is_playing and seat.missed_moves + 1 >= MISSED_MOVES_LIMIT:
        if draft.table.is_friendly:
            pause(draft)
        else:
            give_up_seat(draft, seat, LeaveReason.MISSED)


def _stand_in(draft: Draft, seat: SeatState) -> None:
    advance(draft, stand_in_move(draft.table.game.view(seat.number)), is_stand_in=True)
