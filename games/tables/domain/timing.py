"""When a table next needs the server: a pause ends, a clock runs out, or somebody has been away too long."""

from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from games.bots import Level
from games.engine import Phase, Verb

from .speeds import CALM, SPEEDS, pauses_at
from .state import SeatState, Status, TableState
from .wishes import computer_claims, wished_move

UNUSED_TABLE = timedelta(hours=1)
UNUSED_SLOW_TABLE = timedelta(days=30)
AWAY_LIMIT = timedelta(minutes=5)
# How long the hard player may take beyond the pause, before the medium one moves for it.
BOT_MOVE_LIMIT = timedelta(seconds=3)
# For a page to notice that its web process has failed, and to reach another.
TIME_FOR_A_FAULT = timedelta(seconds=15)
PAUSE_LIMIT = timedelta(days=30)
# Among people a forced card waits this much longer, in seconds at a pace of 1, as a chosen one might.
THINKING = (0.5, 3.0)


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


def pause(table: TableState) -> float:
    """How long people get to look before the server moves, or the next deal begins."""
    deal, pauses = table.game.deals[-1], pauses_at(table)
    if deal.phase is Phase.OVER:
        summary = pauses.shared_summary if len(table.people) > 1 else pauses.summary
        shown_cards = pauses.talon if any(seat.claim for seat in table.seats) else 0
        return summary + (shown_cards or (pauses.trick if deal.ended_by is Verb.PLAY else 0))
    if deal.phase is Phase.GIVE:
        return pauses.talon
    if deal.tricks and not deal.trick:
        return pauses.trick
    return pauses.move if deal.history else pauses.dealing


def thinking(table: TableState) -> float:
    """The wait that hides a forced card from the other people. In a slow game, premoves look the same."""
    seat = table.on_turn
    if seat is None or seat.is_automatic or table.is_solo or (seat.premove and not table.clock.is_slow):
        return 0
    is_last_trick = len(table.game.deals[-1].hand) == 1
    return 0 if is_last_trick else Random(f"{table.secret} {table.seq}").uniform(*THINKING)


def is_servers_turn(table: TableState) -> bool:
    """The next thing to happen is a deal, or a move that nobody has to send."""
    seat = table.on_turn
    return table.is_running and (seat is None or seat.is_automatic or wished_move(table) is not None)


def is_held(table: TableState) -> bool:
    """A game with no clock waits while its page is hidden and, at calm, until a summary is dismissed."""
    return not table.has_clock and any(
        seat.is_hidden or (seat.in_browser and SPEEDS[seat.speed] is CALM and table.on_turn is None)
        for seat in table.people
    )


def is_pausing(table: TableState) -> bool:
    """The table waits for the server, not for a person."""
    return is_servers_turn(table) and not is_held(table)


def waits_for_hard_bot(table: TableState) -> bool:
    seat = table.on_turn
    return seat is not None and seat.bot == Level.HARD and not is_held(table) and not computer_claims(table)


def pause_ends(table: TableState, pace: float) -> datetime:
    # With nobody left at the table, a tournament should not have to wait for it.
    seconds = (pause(table) + thinking(table)) * pace if table.people else 0
    return table.waiting_since + timedelta(seconds=seconds)


def wait_ends(table: TableState, pace: float) -> datetime:
    """When the server stops waiting, and deals or moves itself."""
    if not is_pausing(table):
        seat = table.on_turn
        return table.time_control.deadline(table.waiting_since, seat.bank if seat else timedelta())
    return pause_ends(table, pace) + (BOT_MOVE_LIMIT if waits_for_hard_bot(table) else timedelta())


def absences(table: TableState) -> list[tuple[datetime, SeatState]]:
    """When each person who is away will lose the seat, earliest first."""
    away = sorted((seat.away_since + AWAY_LIMIT, seat) for seat in table.people if seat.away_since)
    return [] if away and table.is_friendly else away


def unused_at(table: TableState) -> datetime:
    """When a table that still waits for players is called off."""
    return table.waiting_since + (UNUSED_SLOW_TABLE if table.clock.is_slow else UNUSED_TABLE)


def next_due(table: TableState, pace: float) -> datetime | None:
    if table.status == Status.WAITING:
        invitations = [seat.invited_until for seat in table.seats if seat.invited_until]
        return min([unused_at(table), *invitations])
    if table.is_playing and table.paused_at:
        return table.paused_at + PAUSE_LIMIT
    if table.is_playing:
        return min([wait_ends(table, pace), *(at for at, _seat in absences(table))])
    return None
