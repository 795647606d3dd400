from datetime import timedelta

import pytest

from games.engine import Game
from games.tables import services
from games.tables.models import Status
from games.tables.models.terms import ME
from tests.games.tables.tables import (
    act,
    after_one_deal,
    age,
    fresh,
    go_down,
    move,
    open_table,
    set_game,
    slam,
    wait,
)


def allowed(table):
    """The seconds from the last move until the server acts."""
    table = fresh(table)
    return (table.due_at - table.waiting_since).total_seconds()


def bank(table, seat):
    return fresh(table).roster[seat].bank.total_seconds()


@pytest.fixture
def solo(anna):
    return open_table(anna, ["medium", ME, "easy"])


def test_a_turn_lasts_30_seconds_and_the_bank(table):
    assert allowed(table) == 150
    assert wait(table, seconds=140).seq == 1


def test_a_quick_move_spares_the_bank_and_a_slow_one_draws_on_it(table):
    move(age(table, seconds=20), "bid 105")
    move(age(table, seconds=70), "bid 110")

    assert bank(table, 1) == 120
    assert 70 < bank(table, 2) <= 80


def test_when_time_runs_out_a_computer_passes_for_the_player(table):
    table = wait(table, seconds=150)

    assert table.log.get(seq=2).text == "pass"
    assert table.roster[1].away_since
    assert bank(table, 1) == 0


def test_the_computer_moves_for_an_absent_player_after_a_pause_and_never_raises(table):
    after_one_deal(table)
    move(table, "pass")
    move(table, "bid 105")  # Anna, whose hand is worth 300
    move(table, "pass")

    table = wait(table, seconds=150)
    assert allowed(table) < 5
    table = wait(table, seconds=5)

    assert table.log.get(seq=table.seq).text == "contract 105"


def test_a_player_who_comes_back_has_a_moves_time_but_no_bank(table, boris):
    wait(table, seconds=150)
    services.come_back(table_id=table.pk, user_id=boris.pk)
    for text in ["pass", None, "contract 100", None]:
        table = move(table, text)

    assert table.game.turn == 1
    assert allowed(table) == 30


def test_a_move_of_their_own_brings_a_player_back(table):
    wait(table, seconds=150)
    for text in ["pass", None, "contract 100", None, None]:
        table = move(table, text)

    assert table.roster[1].away_since is None


def test_five_minutes_away_lose_the_seat(public_table, boris):
    table = public_table
    wait(table, seconds=150)

    assert wait(table, minutes=4, seconds=50).state.leavers == []
    assert wait(table, seconds=10).state.leavers == [1]
    services.come_back(table_id=table.pk, user_id=boris.pk)
    assert fresh(table).seat_of(boris.pk) is None
    assert fresh(table).status == Status.PLAYING


def test_a_game_with_one_person_has_no_clock(solo):
    table = wait(solo, days=6, hours=23)

    assert (table.has_clock, table.seq, table.status) == (False, 1, Status.PLAYING)


def test_seven_idle_days_count_as_leaving(anna):
    table = open_table(anna, ["medium", "easy", ME])
    after_one_deal(table)

    table = wait(table, days=7)

    assert (table.status, table.state.leavers, table.roster[2].place) == (Status.FINISHED, [2], 3)


def test_a_table_that_began_with_two_people_keeps_its_clock(anna, boris):
    table = open_table(anna, [ME, "open", "easy"])
    services.take_seat(table_id=table.pk, user=boris)
    services.leave_table(table_id=table.pk, user_id=anna.pk)

    assert allowed(table) == 150


def test_a_computer_moves_after_its_pause_and_not_before(solo, settings):
    settings.THOUSAND_PACE = 1000
    table = move(solo, "pass")

    assert act(table).seq == 2
    assert wait(table, seconds=allowed(table)).seq == 3


def test_pace_0_leaves_no_pause(solo, settings):
    settings.THOUSAND_PACE = 0

    assert act(move(solo, "pass")).seq == 3


def test_an_alarm_for_an_earlier_move_does_nothing(table):
    age(move(table, "pass"), seconds=150)

    services.act_when_due(table_id=table.pk, seq=1)

    assert fresh(table).seq == 2


def test_an_unused_table_is_called_off_after_an_hour(anna, boris):
    table = wait(open_table(anna), minutes=59)
    services.take_seat(table_id=table.pk, user=boris)

    assert wait(table, minutes=59).status == Status.WAITING
    assert wait(table, minutes=1).status == Status.CANCELLED


def test_only_a_person_alone_may_skip_the_summary(table, solo, anna):
    for each in (table, solo):
        set_game(each, slam(Game.new(), 0, 300))
        services.skip_pause(table_id=each.pk, user_id=anna.pk, seq=fresh(each).seq)

    assert fresh(table).game.turn is None
    assert fresh(solo).game.in_play.standing.deal == 2


def test_downtime_costs_nobody_their_clock(table):
    age(table, seconds=10)
    go_down(table, hours=2)

    services.note_health()

    assert act(table).seq == 1
    move(table, "pass")
    assert bank(table, 1) == 120


def test_downtime_gives_back_no_more_than_it_took(table):
    age(table, seconds=100)
    go_down(table, hours=2)

    services.note_health()
    services.note_health()

    assert wait(table, seconds=50).roster[1].away_since


def test_downtime_does_not_count_as_time_away_or_unused(public_table, gleb):
    table, waiting = public_table, open_table(gleb)
    wait(table, seconds=150)
    age(table, seconds=10)
    go_down(table, waiting, days=1)

    services.note_health()

    assert act(waiting).status == Status.WAITING
    assert act(table).state.leavers == []
    assert wait(table, minutes=5).state.leavers == [1]


def test_a_move_made_during_a_stalled_sweep_gets_no_extra_time(table):
    go_down(hours=1)

    services.note_health()

    assert abs(act(table).due_at - table.due_at) < timedelta(minutes=1)
