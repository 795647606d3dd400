"""`decide`: what a command does to a table. `services.store` reads the state, and writes the decision."""

from datetime import UTC, datetime
from typing import NamedTuple, assert_never

from core.errors import Refused

from . import commands, ending, hurrying, invitations, pausing, playing, seating, timing, waiting
from .commands import Command
from .draft import Draft, Entry
from .events import TableEvent
from .state import TableState
from .timing import Now

NO_CLOCK_RUNS = datetime.min.replace(tzinfo=UTC)


class Decision(NamedTuple):
    table: TableState
    entries: list[Entry]
    events: list[TableEvent]


def decide(table: TableState, command: Command, now: Now) -> Decision:
    """Raises Refused. A command that has nothing to do gives an equal table back."""
    draft = Draft(table, now)
    waiting.forgive_downtime(draft)
    _carry_out(draft, command)
    pausing.count_heads(draft)
    draft.set(due_at=timing.next_due(draft.table, now.pace))
    return Decision(draft.table, draft.entries, draft.events)


def foresee(known: TableState, command: Command, wall: datetime, pace: float) -> Decision | None:
    """Decide on a state that may be out of date, and with no word of the portal's health.

    That serves for a move in good time that does not end the game. For anything else, a refusal too, it gives
    None, and the table must be locked and read.
    """
    turn_ends = known.time_control.turn_ends(known.waiting_since)
    if not known.is_running or known.clock.is_slow or (turn_ends and turn_ends < wall):
        return None
    try:
        decision = decide(known, command, Now(wall, NO_CLOCK_RUNS, known.downtime, pace=pace))
    except Refused:
        return None
    return decision if decision.entries and decision.table.is_running else None


def _carry_out(draft: Draft, command: Command) -> None:
    match command:
        case commands.MakeMove():
            playing.make_move(draft, command)
        case commands.Tick():
            waiting.tick(draft, command)
        case commands.GiveTime():
            waiting.give_time(draft)
        case commands.ComeBack():
            if draft.table.is_playing and (seat := draft.table.seat_of(command.user_id)):
                playing.mark_present(draft, seat)
        case commands.Finish():
            playing.finish_deal(draft, command)
        case commands.Premove():
            hurrying.premove(draft, command)
        case commands.SkipPause():
            hurrying.skip_pause(draft, command)
        case commands.HidePage():
            hurrying.hide_page(draft, command)
        case commands.Prefer():
            hurrying.prefer(draft, command)
        case commands.Pause():
            pausing.ask_to_pause(draft, command)
        case commands.Resume():
            pausing.ask_to_resume(draft, command)
        case commands.TakeHint():
            playing.take_hint(draft, command)
        case commands.EndAfterThisDeal():
            playing.end_after_this_deal(draft)
        case commands.Sit():
            seating.sit(draft, command)
        case commands.Invite():
            invitations.invite(draft, command)
        case commands.Decline():
            invitations.decline(draft, command)
        case commands.StopWaitingFor():
            seating.stop_waiting_for(draft, command)
        case commands.SayReady():
            seating.say_ready(draft, command)
        case commands.FillWithComputers():
            seating.fill_with_computers(draft, command)
        case commands.Start():
            seating.start(draft)
        case commands.Leave():
            seating.leave(draft, command)
        case commands.HandOver():
            seating.hand_over(draft, command)
        case commands.Unseal():
            ending.unseal(draft)
        case commands.CallOff():
            ending.call_off(draft)
        case commands.AfterRestore():
            ending.after_restore(draft)
        case _:
            assert_never(command)
