"""When a table next needs the server: a pause ends, a clock runs out, or somebody has been away too long."""

from datetime import datetime, timedelta
from typing import NamedTuple

from games.bots import Level
from games.engine import Game, Phase, Verb

from .state import Status, TableState

UNUSED_TABLE = timedelta(hours=1)
AWAY_LIMIT = timedelta(minutes=5)
# How long the hard player may take beyond the pause, before the medium one moves for it.
BOT_MOVE_LIMIT = timedelta(seconds=3)

# Pauses for people's eyes, in seconds at a pace of 1. None depends on a hidden card.
COMPUTER_MOVE = 0.8
AFTER_DEALING = 1.6
AFTER_TRICK = 1.9
READING_TALON = 3.0
READING_SUMMARY = 5.5


class Now(NamedTuple):
    """All that a decision knows about time."""

    wall: datetime
    # The last time at which the whole portal was serving. People's clocks run only this far.
    healthy: datetime
    # For how long the portal has been down in all, and when it last came back.
    downtime: timedelta = timedelta()
    recovered_at: datetime | None = None
    pace: float = 1


def forgiven(since: datetime, downtime_then: timedelta, now: Now) -> datetime:
    """The start of a wait, moved on by the downtime that has been noted since it was last looked at.

    A wait that began in the middle of an outage is given only the rest of it.
    """
    if now.recovered_at is None or now.downtime <= downtime_then:
        return since
    return max(since, min(since + now.downtime - downtime_then, now.recovered_at))


def pause(game: Game) -> float:
    """How long people get to look before a computer moves, or the next deal begins."""
    deal = game.deals[-1]
    if deal.phase is Phase.OVER:
        return READING_SUMMARY + (AFTER_TRICK if deal.ended_by is Verb.PLAY else 0)
    if deal.phase is Phase.GIVE:
        return READING_TALON
    if deal.tricks and not deal.trick:
        return AFTER_TRICK
    return COMPUTER_MOVE if deal.history else AFTER_DEALING


def is_pausing(table: TableState) -> bool:
    """The table waits for the server, not for a person."""
    return table.is_playing and ((seat := table.on_turn) is None or seat.is_automatic)


def waits_for_hard_bot(table: TableState) -> bool:
    return (seat := table.on_turn) is not None and seat.bot == Level.HARD


def pause_ends(table: TableState, pace: float) -> datetime:
    # With nobody left at the table, a tournament should not have to wait for it.
    return table.waiting_since + timedelta(seconds=pause(table.game) * pace if table.people else 0)


def wait_ends(table: TableState, pace: float) -> datetime:
    """When the server stops waiting, and deals or moves itself."""
    if (seat := table.on_turn) and not seat.is_automatic:
        return table.time_control.deadline(table.waiting_since, seat.bank)
    return pause_ends(table, pace) + (BOT_MOVE_LIMIT if waits_for_hard_bot(table) else timedelta())


def next_due(table: TableState, pace: float) -> datetime | None:
    if table.status == Status.WAITING:
        invitations = [seat.invited_until for seat in table.seats if seat.invited_until]
        return min([table.waiting_since + UNUSED_TABLE, *invitations])
    if table.is_playing:
        absences = [seat.away_since + AWAY_LIMIT for seat in table.people if seat.away_since]
        return min([wait_ends(table, pace), *absences])
    return None
