"""Tables as plain values, and the commands that move them on. User 1 sits in seat 0, and so on."""

from datetime import UTC, datetime, timedelta

from games.bots import Level, choose_move
from games.engine import Conventions
from games.tables.domain import snapshots
from games.tables.domain.commands import MakeMove, Tick
from games.tables.domain.decisions import decide
from games.tables.domain.purposes import Purpose
from games.tables.domain.state import SeatState, Status, TableState
from games.tables.domain.timing import Now, next_due

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)
EMPTY = TableState._make([None] * len(TableState._fields))._replace(
    seats=tuple(SeatState(number, number) for number in range(3)),
    status=Status.WAITING,
    purpose=Purpose.ORDINARY,
    convention_values=snapshots.conventions_text(Conventions()),
    turn_seconds=30,
    bank_seconds=120,
    secret="a secret",
    seq=0,
    waiting_since=NOON,
    downtime=timedelta(),
)


def at(seconds, **health):
    moment = NOON + timedelta(seconds=seconds)
    return Now(moment, moment)._replace(**health)


def after(table, *commands, seconds=0):
    for command in commands:
        table = decide(table, command, at(seconds)).table
    return table


def kinds(decision):
    return [type(event) for event in decision.events]


def table_with(game, players="browser browser browser", seat=None, **fields):
    """Each of `players` is a browser, a program or a level. `seat` has fields for the people's seats."""
    seats = [
        SeatState(number, number, bot=who)
        if who in list(Level)
        else SeatState(
            number, number, f"Player{number + 1}", number + 1, in_browser=who == "browser"
        )._replace(bank=timedelta(seconds=120), **seat or {})
        for number, who in enumerate(players.split())
    ]
    table = EMPTY._replace(
        seats=tuple(seats),
        status=Status.PLAYING,
        snapshot=snapshots.dump(game),
        convention_values=snapshots.conventions_text(game.conventions),
        redeals=0,
        has_clock=sum(not each.bot for each in seats) > 1,
        is_public=True,
    )._replace(**fields)
    return table._replace(due_at=next_due(table, 1))


def wait_of(table):
    """The seconds from the last move until the server acts."""
    return round((table.due_at - table.waiting_since).total_seconds(), 3)


def when_due(table):
    return decide(table, Tick(table.seq), Now(table.due_at, table.due_at))


def move(table, text=None):
    """The person on turn sends this move, or a sensible one, at once and from where they sent the last."""
    seat = table.on_turn
    text = text or str(choose_move(table.game.view(seat.number), Level.MEDIUM))
    now = Now(table.waiting_since, table.waiting_since)
    return decide(table, MakeMove(seat.user_id, table.seq, text, seat.in_browser), now).table


def logged(decision):
    return [entry.text for entry in decision.entries]
