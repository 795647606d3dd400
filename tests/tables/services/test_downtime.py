"""The moments after an outage, before any sweep has given the time back."""

from datetime import timedelta

from games.tables import services
from games.tables.models import Status
from tests.tables.tables import act, age, fresh, go_down, move, open_table, wait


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

    assert act(table).leavers == []
    assert act(waiting).status == Status.WAITING


def test_a_restart_is_downtime_however_short(table):
    go_down(seconds=2)

    assert services.forgive_downtime(restarted=True)
    assert fresh(table).due_at > table.due_at
    assert not services.forgive_downtime()
