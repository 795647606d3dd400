"""Pauses, friendly tables and slow games."""

from datetime import timedelta

import pytest

from core.errors import Refused
from games.tables.domain import events
from games.tables.domain.commands import ComeBack, GoOn, Leave, MakeMove, Pause, Resume, Tick
from games.tables.domain.decisions import decide
from games.tables.domain.errors import NotSeated
from games.tables.domain.purposes import Purpose
from games.tables.domain.state import Status
from tests.games.engine.positions import after_cards, at_lead, dealt, game_at
from tests.games.tables.domain.states import after, at, kinds, logged, move, table_with, wait_of, when_due

DAY = 24 * 60 * 60
BIDDING = dealt(game_at())
PUBLIC, FRIENDLY = table_with(BIDDING), table_with(BIDDING, is_public=False)
ALL_PAUSE, ALL_RESUME = [Pause(1), Pause(2), Pause(3)], [Resume(1), Resume(2), Resume(3)]


@pytest.mark.parametrize(
    "change",
    [
        {"is_public": True},
        {"is_rated": True},
        {"stake": 10},
        {"purpose": Purpose.TOURNAMENT},
        {"seats": table_with(BIDDING, "browser easy easy").seats},
    ],
)
def test_a_friendly_table_is_by_link_unrated_unstaked_and_among_people(change):
    assert FRIENDLY.is_friendly
    assert not FRIENDLY._replace(**change).is_friendly


def test_anyone_seated_pauses_a_friendly_table():
    assert after(FRIENDLY, Pause(3)).is_paused
    with pytest.raises(NotSeated):
        after(FRIENDLY, Pause(4))


def test_any_other_table_pauses_when_everyone_still_seated_has_agreed():
    asked = after(PUBLIC, Pause(1), Pause(1), Pause(2))

    assert (asked.is_paused, asked.due_at) == (False, PUBLIC.due_at)
    assert after(asked, Pause(3)).is_paused
    assert after(asked, Leave(3)).is_paused
    assert after(asked, Resume(3)) == PUBLIC


def test_a_tournament_game_cannot_be_paused():
    with pytest.raises(Refused, match="tournament"):
        after(PUBLIC._replace(purpose=Purpose.TOURNAMENT), Pause(1))


@pytest.mark.parametrize("change", [{"is_rated": True}, {"purpose": Purpose.DAILY}])
def test_a_person_alone_cannot_pause_their_way_out_of_a_game_that_counts(change):
    casual = table_with(BIDDING, "program easy easy")

    assert after(casual, Pause(1)).is_paused
    with pytest.raises(Refused, match="no clock"):
        after(casual._replace(**change), Pause(1))


def test_nobody_moves_and_no_clock_runs_in_a_pause():
    paused = after(FRIENDLY, Pause(1))
    with_computer = after(table_with(BIDDING, "browser hard browser", is_public=False), Pause(1))

    with pytest.raises(Refused, match="paused"):
        after(paused, MakeMove(2, paused.seq, "pass"))
    assert after(paused, Tick(0), seconds=29 * DAY) == paused
    assert after(with_computer, Tick(0), Tick(0, bot_move="pass"), seconds=60) == with_computer


def test_a_game_resumes_when_all_have_asked_with_the_time_used_kept():
    paused = after(PUBLIC, *ALL_PAUSE, seconds=100)

    asked = after(paused, Resume(1), Resume(2), Resume(2), seconds=DAY)
    resumed = after(asked, Resume(3), seconds=DAY)

    assert (asked.is_paused, resumed.is_paused) == (True, False)
    assert resumed.due_at == at(DAY + 50).wall
    assert after(asked, Pause(1), Resume(3)).is_paused


def test_downtime_in_a_pause_is_not_given_back_twice():
    paused = after(FRIENDLY, Pause(1), seconds=100)
    later = at(DAY, downtime=timedelta(hours=1), recovered_at=at(DAY - 10).wall)

    assert decide(paused, Tick(0), later).table.due_at == paused.due_at + timedelta(hours=1)
    for command in ALL_RESUME:
        paused = decide(paused, command, later).table
    assert paused.due_at == at(DAY + 50).wall


def test_a_pause_does_not_count_as_time_away():
    away = when_due(PUBLIC).table
    paused = after(away, Pause(1), Pause(3), seconds=160)._replace(paused_at=at(160).wall)

    assert after(paused, Tick(away.seq), seconds=DAY).leavers == []


def test_only_at_a_friendly_table_may_those_present_go_on_without_the_others():
    go_on = Resume(1, GoOn.WITHOUT_OTHERS)

    resumed = after(FRIENDLY, Pause(1), Resume(3), go_on)

    assert [seat.away_since is not None for seat in resumed.seats] == [False, True, False]
    assert logged(when_due(resumed)) == ["pass"]
    with pytest.raises(Refused):
        after(PUBLIC, *ALL_PAUSE, go_on)


def test_the_others_hear_once_of_each_wish_to_go_on():
    asked = decide(after(FRIENDLY, Pause(1)), Resume(1), at(0))

    assert kinds(asked) == [events.ResumeAsked]
    assert decide(asked.table, Resume(1), at(1)).events == []


def test_a_game_paused_for_30_days_is_called_off():
    paused = after(PUBLIC._replace(stake=50, is_rated=True), *ALL_PAUSE)

    ended = when_due(paused)

    assert (wait_of(paused), ended.table.status, kinds(ended)) == (30 * DAY, "cancelled", [events.CalledOff])


def test_at_a_friendly_table_being_away_costs_no_seat_and_the_game_pauses_when_all_are_away():
    table = FRIENDLY
    while not table.is_paused:
        table = when_due(table).table

    assert table.paused_at == at(3 * 150).wall
    assert (table.leavers, [seat.is_absent for seat in table.seats]) == ([], [True] * 3)
    back = after(table, ComeBack(2), ComeBack(3), Resume(2, GoOn.WITHOUT_THE_AWAY), seconds=DAY)
    assert back.is_paused
    assert after(back, Resume(3, GoOn.WITHOUT_THE_AWAY), seconds=DAY).is_running


def slow(**fields):
    game = after_cards(at_lead(game_at()), "AS")
    return table_with(game, seat={"plays_forced_cards": False}, turn_seconds=DAY, bank_seconds=0, **fields)


def miss(table, times):
    """Seat 1 lets its time run out, and the others play."""
    for _ in range(times):
        while table.on_turn.number != 1:
            table = move(table)
        assert wait_of(table) == DAY
        missed = when_due(table)
        assert [entry.is_stand_in for entry in missed.entries] == [True]
        table = missed.table
    return table


def test_a_missed_slow_move_is_made_by_the_computer_and_the_third_in_a_row_loses_the_seat():
    assert miss(slow(), 2).leavers == []
    table = miss(slow(), 3)

    assert (table.status, table.leavers, table.seats[1].leave_reason) == (Status.PLAYING, [1], "missed")


def test_a_move_of_ones_own_ends_the_run_of_missed_moves():
    table = miss(slow(), 2)
    while table.seats[1].missed_moves:
        table = move(table)

    assert miss(table, 2).leavers == []


def test_three_missed_moves_pause_a_friendly_slow_game_which_may_go_on_with_a_new_count():
    paused = miss(slow(is_public=False), 3)

    resumed = after(paused, Resume(1), Resume(3, GoOn.WITHOUT_THE_AWAY), seconds=4 * DAY)

    assert (paused.is_paused, paused.leavers) == (True, [])
    assert miss(resumed, 2).is_running


def test_in_a_slow_game_forced_cards_play_themselves_by_default():
    table = table_with(after_cards(at_lead(game_at()), "AS 9S JS, TS"), turn_seconds=DAY, bank_seconds=0)

    assert wait_of(table) < 5
    assert logged(when_due(table)) == ["play KS"]
