"""What the server does when nobody else does: it deals, moves for computers, and runs the clocks."""

from datetime import timedelta

from games.bots import Level, choose_move, stand_in_move
from games.engine import Move

from . import events, invitations, timing
from .commands import Tick
from .draft import Draft
from .ending import call_off, give_up_seat, is_no_show
from .playing import advance, deal_next
from .reasons import CallOffReason, LeaveReason
from .state import Status
from .time_controls import Timeout


def forgive_downtime(draft: Draft) -> None:
    """Give the table back any time for which the portal has been down since its last change."""
    table, now = draft.table, draft.now
    if table.downtime >= now.downtime or not table.is_live:
        return
    draft.set(waiting_since=timing.forgiven(table.waiting_since, table.downtime, now), downtime=now.downtime)
    for seat in table.seats:
        if seat.away_since:
            draft.set_seat(seat.number, away_since=timing.forgiven(seat.away_since, table.downtime, now))


def tick(draft: Draft, command: Tick) -> None:
    table, now = draft.table, draft.now
    if table.seq != command.seq or not table.is_live:
        return
    absences = sorted((seat.away_since, seat) for seat in table.people if seat.away_since)
    if command.bot_move:
        advance(draft, Move.parse(command.bot_move))
    elif table.status == Status.WAITING:
        invitations.expire(draft)
        if table.waiting_since + timing.UNUSED_TABLE <= now.healthy:
            call_off(draft, CallOffReason.UNUSED)
    elif absences and absences[0][0] + timing.AWAY_LIMIT <= now.healthy:
        give_up_seat(draft, absences[0][1], LeaveReason.AWAY)
    elif timing.wait_ends(table, now.pace) <= (now.wall if timing.is_pausing(table) else now.healthy):
        _stop_waiting(draft, command.seed)


def _stop_waiting(draft: Draft, seed: int) -> None:
    table, seat = draft.table, draft.table.on_turn
    if seat is None:
        deal_next(draft)
    elif seat.bot:
        # The hard player chooses elsewhere, so here its time is up.
        level = Level.MEDIUM if seat.bot == Level.HARD else Level(seat.bot)
        advance(draft, choose_move(table.game.view(seat.number), level, seed))
    elif not seat.is_automatic and (
        table.time_control.timeout is Timeout.LOSE_SEAT or is_no_show(table, seat)
    ):
        give_up_seat(draft, seat, LeaveReason.IDLE)
    else:
        if not seat.is_automatic:
            draft.set_seat(seat.number, bank=timedelta(), away_since=draft.now.wall)
            draft.emit(events.PresenceChanged)
        advance(draft, stand_in_move(table.game.view(seat.number)), is_stand_in=True)
