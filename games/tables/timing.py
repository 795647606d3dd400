"""When a table next needs the server: a pause ends, a clock runs out, or somebody has been away too long."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.bots import Level
from games.engine import Game, Phase, Verb
from games.tables.models import Pulse, Status, Table

UNUSED_TABLE = timedelta(hours=1)
AWAY_LIMIT = timedelta(minutes=5)
IDLE_LIMIT = timedelta(days=7)
# How long the hard player may think beyond the pause, before the medium one moves for it.
THINKING_LIMIT = timedelta(seconds=3)

# Pauses for people's eyes, in seconds at THOUSAND_PACE=1. None depends on a hidden card.
COMPUTER_MOVE = 0.8
AFTER_DEALING = 1.6
AFTER_TRICK = 1.9
READING_TALON = 3.0
READING_SUMMARY = 5.5


def clock_time() -> datetime:
    """The time on people's clocks: that of the last pulse, so they stand still while the portal is down."""
    return Pulse.objects.values_list("at", flat=True).first() or timezone.now()


def pause(game: Game) -> timedelta:
    """How long people get to look before a computer moves, or the next deal begins."""
    deal = game.deals[-1]
    if deal.phase is Phase.OVER:
        seconds = READING_SUMMARY + (AFTER_TRICK if deal.ended_by is Verb.PLAY else 0)
    elif deal.phase is Phase.GIVE:
        seconds = READING_TALON
    elif deal.tricks and not deal.trick:
        seconds = AFTER_TRICK
    else:
        seconds = COMPUTER_MOVE if deal.history else AFTER_DEALING
    return timedelta(seconds=seconds * settings.THOUSAND_PACE)


def is_pausing(table: Table) -> bool:
    """The table waits for the server, not for a person."""
    if table.status != Status.PLAYING:
        return False
    turn = table.game.turn
    return turn is None or table.roster[turn].is_automatic


def is_thinking(table: Table) -> bool:
    turn = table.game.turn if table.status == Status.PLAYING else None
    return turn is not None and table.roster[turn].bot == Level.HARD


def pause_ends(table: Table) -> datetime:
    # With nobody left at the table, a tournament should not have to wait for it.
    return table.waiting_since + (pause(table.game) if table.people else timedelta())


def wait_ends(table: Table) -> datetime:
    """When the server stops waiting, and deals or moves itself."""
    if is_pausing(table):
        return pause_ends(table) + (THINKING_LIMIT if is_thinking(table) else timedelta())
    if table.turn_time is None:
        return table.waiting_since + IDLE_LIMIT
    return table.waiting_since + table.turn_time + table.roster[table.game.deals[-1].turn].bank


def next_due(table: Table) -> datetime | None:
    if table.status == Status.WAITING:
        return table.waiting_since + UNUSED_TABLE
    if table.status == Status.PLAYING:
        absences = [seat.away_since + AWAY_LIMIT for seat in table.people if seat.away_since]
        return min([wait_ends(table), *absences])
    return None
