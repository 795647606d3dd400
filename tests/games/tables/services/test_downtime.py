"""The moments after an outage, before any sweep has given the time back."""

from datetime import timedelta

import pytest

from games.tables import services
from games.tables.models import Status
from tests.games.tables.tables import act, age, go_down, move, open_table, wait

pytestmark = pytest.mark.postgres


def test_nobody_runs_out_of_time(table):
    go_down(table, hours=1)

    assert act(table).revision == table.revision


def test_a_move_is_charged_only_for_the_time_before_the_outage(table):
    age(table, seconds=40)
    go_down(table, seconds=100)

    assert timedelta(seconds=100) < move(table).roster[1].bank <= timedelta(seconds=110)


def test_nobody_has_been_away_too_long_and_no_table_is_unused(table, gleb):
    waiting = open_table(gleb)
    wait(table, seconds=150)
    go_down(table, waiting, hours=2)

    assert act(table).state.leavers == []
    assert act(waiting).status == Status.WAITING


def test_a_restart_is_downtime_however_short(table):
    go_down(seconds=2)

    assert services.note_health(restarted=True)
    assert act(table).due_at > table.due_at
    assert not services.note_health()


def test_noting_downtime_touches_no_table(table, django_assert_max_num_queries):
    go_down(table, hours=1)

    with django_assert_max_num_queries(4) as captured:
        assert services.note_health()

    assert not any("tables_table" in query["sql"] for query in captured.captured_queries)


def test_two_outages_between_two_looks_are_both_given_back_once(table):
    for _outage in range(2):
        go_down(table, hours=1)
        services.note_health()

    assert abs(act(table).due_at - table.due_at) < timedelta(minutes=1)
    assert act(table).revision == table.revision + 1
