from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.realtime import groups
from games.tables import services
from games.tables.domain.errors import BadMove, Stale
from games.tables.domain.state import TableState
from games.tables.models import Health, Status, history
from games.tables.services import rows
from tests.games.tables.tables import (
    after_one_deal,
    age,
    finish,
    fresh,
    move,
    near_the_end,
    open_table,
    race,
    table_of,
    wait,
)

pytestmark = pytest.mark.postgres


def test_a_move_is_logged_and_passes_the_turn(table):
    table = move(table, "bid 105")

    assert (table.seq, table.game.turn, table.log.get(seq=2).text) == (2, 2, "bid 105")


def test_a_move_sent_twice_is_made_once(table, boris):
    send = partial(services.make_move, table_id=table.pk, user_id=boris.pk, seq=1, move="pass")
    send()

    with pytest.raises(Stale):
        send()
    assert fresh(table).seq == 2


def test_there_are_no_moves_before_or_after_a_game(table, anna):
    for idle in [open_table(anna), finish(table)]:
        with pytest.raises(BadMove, match="No game is in play"):
            services.make_move(table_id=idle.pk, user_id=anna.pk, seq=idle.seq, move="pass")


def test_a_refused_move_costs_no_time_from_the_bank(table):
    age(table, seconds=100)

    with pytest.raises(BadMove):
        move(table, "bid 300")
    assert fresh(table).roster[1].bank.total_seconds() == 120


def test_two_racing_moves_give_one_result(transactional_db, table, boris):
    send = partial(services.make_move, table_id=table.pk, user_id=boris.pk, seq=1)

    results = race(partial(send, move="pass"), partial(send, move="bid 105"))

    assert {type(result) for result in results} == {TableState, Stale}
    assert table.log.get(seq__gt=1).text == ("pass" if isinstance(results[0], TableState) else "bid 105")


def test_a_move_that_races_the_clock_gives_one_result(transactional_db, table, boris):
    age(table, seconds=150)

    moved, _ = race(
        partial(services.make_move, table_id=table.pk, user_id=boris.pk, seq=1, move="bid 105"),
        partial(services.act_when_due, table_id=table.pk, seq=1),
    )

    outcome = (table.log.get(seq__gt=1).text, fresh(table).roster[1].state.is_automatic)
    assert outcome == (("pass", True) if isinstance(moved, Stale) else ("bid 105", False))


def test_a_move_stands_even_if_nobody_can_be_told(transactional_db, table, monkeypatch, caplog):
    def fail(*args, **kwargs):
        raise ConnectionError("the layer is down")

    monkeypatch.setattr(groups, "send", fail)

    table = move(table, "pass")

    assert (table.seq, table.status) == (2, Status.PLAYING)
    assert "the layer is down" in caplog.text


def test_the_fixed_sql_reads_what_the_orm_does(trio, boris):
    table = wait(after_one_deal(table_of(trio, is_rated=True, stake=5)), seconds=151)
    services.note_health()
    services.note_health(restarted=True)

    state, now = rows.lock(table.pk)

    assert state.conventions == table.conventions
    assert state._replace(convention_values="") == table.state._replace(convention_values="")
    assert list(map(type, state.seats[2])) == list(map(type, table.state.seats[2]))
    assert now[1:] == Health.objects.now()[1:]


def test_the_last_move_reads_no_log_and_each_deal_is_stored_once(table):
    table = near_the_end(table)

    with CaptureQueriesContext(connection) as queries:
        table = move(table)

    assert not [
        query for query in queries if query["sql"].startswith("SELECT") and "logentry" in query["sql"]
    ]
    assert [deal.outcome for deal in table.scored_deals.all()] == list(history.whole_game(table).sheet)
    assert table.scored_deals.last().marriages == [2, 0, 0]
