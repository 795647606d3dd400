"""Each of the checks that follow a chaos run can fail."""

from datetime import timedelta

import pytest
from django.db.models import F

from accounts.models import Account
from games.tables.models import LogEntry, Seat, Table
from games.tournaments.models import Tournament
from ratings.models import Career, Game
from tests.chaos import audit
from tests.games.tables.tables import NAMES, move, person, play_out, table_of, wait


@pytest.fixture
def people(db):
    Tournament.objects.all().delete()
    return [person(name) for name in NAMES[:3]]


@pytest.fixture
def moves(people):
    """Those of a staked and rated game, which has been played to its end."""
    play_out(table_of(people, {"deal_limit": 1}, stake=10, is_rated=True))
    return list(LogEntry.objects.filter(kind=LogEntry.Kind.MOVE).values_list("table", "seq", "text"))


def faults(moves):
    return " ".join(audit.report(acknowledged=moves, sent=moves, sleeper="nobody")["faults"])


DAMAGE = {
    "is not in the log": lambda: LogEntry.objects.filter(seq=Table.objects.get().seq).delete(),
    "does not run from 1": lambda: Table.objects.update(seq=F("seq") + 1),
    "is cancelled": lambda: Table.objects.update(status="cancelled"),
    "The tournament is coming": lambda: Tournament.objects.create(name="Cup"),
    "but its entries come to": lambda: Account.objects.filter(is_house=True).update(balance=0),
    "left in the pot": lambda: Account.objects.exclude(pot="").update(balance=1),
    "has 0 results": lambda: Game.objects.all().delete(),
    "unlike the results": lambda: Career.objects.update(rated_games=2),
    "119.0 s in the bank": lambda: Seat.objects.update(bank=timedelta(seconds=119)),
}


@pytest.mark.parametrize("complaint", DAMAGE)
def test_damage_is_found(moves, complaint):
    assert faults(moves) == ""

    DAMAGE[complaint]()

    assert complaint in faults(moves)


def test_a_snapshot_that_is_a_move_behind_is_found(people):
    table = table_of(people)
    move(table)
    Table.objects.update(snapshot=table.snapshot)

    assert list(audit.false_snapshots()) == [f"The snapshot of {table} is not what its log gives."]


def test_a_move_that_was_made_for_somebody_is_found(people):
    table = wait(table_of(people), seconds=150)

    assert f"A computer made move #2 for Boris at {table}." in audit.stolen_time([], ["Boris"])
