"""Moves that are decided on the state last heard of, and stored together."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection, connections, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.engine import Record
from games.tables import services
from games.tables.domain import snapshots
from games.tables.domain.commands import MakeMove
from games.tables.domain.decisions import foresee
from games.tables.live import writer
from games.tables.models import Table, history
from games.tables.services.store import commit_foreseen
from tests.games.tables.tables import age, fresh, move, near_the_end, step, table_of
from tests.sockets import text_of


def foreseen(table, choice=None):
    known = table.state
    command = MakeMove(known.on_turn.user_id, known.seq, choice or str(known.game.legal_moves[0]))
    return known, foresee(known, command, timezone.now(), 1)


@pytest.mark.postgres
def test_of_a_batch_only_the_moves_at_unchanged_tables_are_stored(people):
    first, moved, paused = (table_of(people[:3]) for _ in range(3))
    batch = [foreseen(table, "bid 105") for table in (first, moved, paused, first)]
    move(moved, "pass")
    services.ask_to_pause(table_id=paused.pk, user_id=people[0].pk)

    assert commit_foreseen(batch) == [True, False, False, False]

    logs = [[entry.text for entry in table.log.filter(seq__gt=1)] for table in (first, moved, paused)]
    assert logs == [["bid 105"], ["pass"], []]
    assert fresh(first).revision == first.revision + 1


@pytest.mark.postgres
def test_a_table_that_is_owed_downtime_must_be_read(table):
    services.note_health()
    services.note_health(restarted=True)

    assert commit_foreseen([foreseen(table)]) == [False]


def test_a_refusal_a_move_into_the_bank_and_the_last_move_are_not_foreseen(table, trio):
    assert foreseen(table, "pass")[1]
    assert not foreseen(table, "play AS")[1]
    assert not foreseen(age(table, seconds=31), "pass")[1]
    assert not foreseen(near_the_end(table_of(trio), moves_short=1))[1]


def test_a_foreseen_move_is_two_statements(table):
    batch = [foreseen(table)]

    with CaptureQueriesContext(connection) as made:
        commit_foreseen(batch)

    assert [query["sql"].split()[0] for query in made if "SAVEPOINT" not in query["sql"]] == [
        "UPDATE",
        "INSERT",
    ]


@pytest.mark.postgres
def test_a_socket_that_missed_a_move_still_gets_the_true_answer(connect, table, boris, vera):
    sockets = [connect(table, user) for user in (boris, vera)]
    for socket in sockets:
        socket.news()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("core.realtime.groups.send", lambda *_group, **_message: None)
        move(table, "pass")

    assert "already moved on" in text_of(sockets[0].ask({"move": "bid 105", "seq": 1}))
    assert "Вера bids 105." in sockets[1].ask({"move": "bid 105", "seq": 2})


@pytest.mark.postgres
def test_a_move_whose_batch_fails_is_made_alone(connect, table, boris, monkeypatch):
    monkeypatch.setattr(writer, "commit_foreseen", lambda batch: 1 / 0)
    monkeypatch.setattr(writer, "close_old_connections", lambda: 1 / 0)

    assert "Boris passes." in connect(table, boris).ask({"move": "pass", "seq": 1})
    assert fresh(table).seq == 2


@pytest.mark.row_locks
def test_a_locked_table_is_passed_over_and_not_waited_for(transactional_db, trio):
    locked, free = table_of(trio), table_of(trio)
    batch = [writer.Pending(*foreseen(table), None) for table in (locked, free)]

    def write():
        with closing(connections["default"]):
            return writer._write(batch)

    with ThreadPoolExecutor(1) as other, transaction.atomic():
        Table.objects.select_for_update().get(pk=locked.pk)
        assert other.submit(write).result(30) == [False, True]


def test_a_spliced_snapshot_is_the_games_record_and_is_followed_from_another_process(table):
    for _move in range(30):
        before, table = table, step(table)
        game = Record.loads(table.snapshot).game
        assert table.snapshot == snapshots.dump(game)
        assert game.deals[-1] == history.whole_game(table).deals[-1]
        snapshots._games.clear()
        snapshots.load(before.snapshot)
        assert snapshots.load(table.snapshot) == game
