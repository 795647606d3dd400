"""`decide` needs no database and no clock."""

from datetime import timedelta

import pytest

from games.tables.domain import events
from games.tables.domain.commands import CallOff, Leave, MakeMove, Sit, Start, Tick
from games.tables.domain.decisions import decide
from games.tables.domain.errors import Stale
from games.tables.domain.purposes import POLICIES, Purpose
from games.tables.domain.state import SeatState, Status
from tests.games.tables.domain.states import EMPTY, NOON, after, at, kinds

PLAYING = after(EMPTY, *(Sit(user_id, f"Player{user_id}") for user_id in (1, 2, 3)))


def test_the_last_seat_starts_the_game():
    decision = decide(after(EMPTY, Sit(1, "Anna"), Sit(2, "Boris")), Sit(3, "Vera"), at(5))

    assert kinds(decision) == [events.SeatTaken, events.GameStarted, events.TurnStarted]
    assert [(entry.seq, entry.kind) for entry in decision.entries] == [(1, "deal")]
    assert decision.table.due_at == NOON + timedelta(seconds=5 + 30 + 120)


def test_the_same_question_gets_the_same_decision():
    first, second = (decide(PLAYING, MakeMove(2, 1, "pass"), at(40)) for _ in range(2))

    assert first == second
    assert first.table.seats[1].bank == timedelta(seconds=110)
    with pytest.raises(Stale):
        decide(first.table, MakeMove(2, 1, "pass"), at(41))


@pytest.mark.parametrize("command", [Tick(1), Tick(0), Sit(1, "Player1")])
def test_a_command_with_nothing_to_do_changes_nothing(command):
    assert decide(PLAYING, command, at(149)) == (PLAYING, [], [])


def test_a_clock_runs_only_as_far_as_the_last_healthy_time():
    assert decide(PLAYING, Tick(1), at(900, healthy=NOON)).entries == []
    [entry] = decide(PLAYING, Tick(1), at(150)).entries
    assert (entry.text, entry.is_stand_in) == ("pass", True)


def test_downtime_is_given_back_whenever_the_table_is_next_looked_at():
    now = at(700, downtime=timedelta(seconds=600), recovered_at=at(610).wall)

    assert decide(PLAYING, Tick(1), now).table.due_at == NOON + timedelta(seconds=750)


def test_a_concession_scores_its_deal():
    table = after(PLAYING, MakeMove(2, 1, "pass"), MakeMove(3, 2, "pass"))

    [scored] = decide(table, MakeMove(1, 3, "concede"), at(0)).events

    assert (scored.outcome.standing.scores, scored.marriages) == ((-100, 50, 50), (0, 0, 0))


def test_only_a_tournaments_table_goes_on_with_nobody_left():
    seats = tuple(SeatState(number, number, "Name", number + 1) for number in range(3))
    match = after(EMPTY._replace(purpose=Purpose.TOURNAMENT, seats=seats), Start())

    ends = [after(table, Leave(1), Leave(2), Leave(3)).status for table in (PLAYING, match)]

    assert ends == [Status.CANCELLED, Status.PLAYING]
    assert set(POLICIES) == set(Purpose)


def test_a_table_is_called_off_once():
    first = decide(PLAYING, CallOff(), at(0))

    assert (kinds(first), first.table.due_at) == ([events.CalledOff], None)
    assert decide(first.table, CallOff(), at(1)).events == []
