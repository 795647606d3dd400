from functools import partial

import pytest

from games.tables import publish, services
from games.tables.errors import BadMove, Stale
from games.tables.models import Status, Table
from tests.tables.tables import age, finish, fresh, move, open_table, race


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

    assert {type(result) for result in results} == {Table, Stale}
    assert table.log.get(seq__gt=1).text == ("pass" if isinstance(results[0], Table) else "bid 105")


def test_a_move_that_races_the_clock_gives_one_result(transactional_db, table, boris):
    age(table, seconds=150)

    moved, _ = race(
        partial(services.make_move, table_id=table.pk, user_id=boris.pk, seq=1, move="bid 105"),
        partial(services.act_when_due, table_id=table.pk, seq=1),
    )

    outcome = (table.log.get(seq__gt=1).text, fresh(table).roster[1].is_automatic)
    assert outcome == (("pass", True) if isinstance(moved, Stale) else ("bid 105", False))


def test_a_move_stands_even_if_nobody_can_be_told(transactional_db, table, monkeypatch, caplog):
    def fail(*args, **kwargs):
        raise ConnectionError("the layer is down")

    monkeypatch.setattr(publish, "send", fail)

    table = move(table, "pass")

    assert (table.seq, table.status) == (2, Status.PLAYING)
    assert "the layer is down" in caplog.text
