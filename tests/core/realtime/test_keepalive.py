import pytest

from core.realtime import keepalive
from games.engine import Game
from games.tables import services
from games.tables.live import topic
from tests.games.tables.tables import dealt_for, set_game, table_of


@pytest.fixture(autouse=True)
def quick_rounds(monkeypatch):
    monkeypatch.setattr(keepalive, "ROUND_SECONDS", 0.02)
    monkeypatch.setattr(keepalive, "QUIET_SECONDS", 0.05)


def live(socket):
    socket.news()
    socket.send({"action": "ping", "live": True})
    socket.receive()
    return socket


def test_a_live_page_gets_beats_unasked_and_a_quiet_one_does_not(connect, table):
    quiet, lively = connect(table), connect(table)
    quiet.news()
    live(lively)

    assert all('id="pong"' in lively.receive() for _beat in range(3))
    assert quiet.link.output_queue.empty()


@pytest.mark.postgres
def test_a_round_checks_all_tables_at_once_and_mends_a_lost_push(connect, trio, monkeypatch):
    tables, asked, progress = [table_of(trio), table_of(trio)], [], topic.progress
    sockets = [live(connect(table)) for table in tables]
    set_game(tables[1], dealt_for(Game.new(), 0).apply("pass"))
    monkeypatch.setattr(topic, "progress", lambda table_ids: asked.append(table_ids) or progress(table_ids))
    monkeypatch.setattr(keepalive, "QUIET_SECONDS", 0)
    monkeypatch.setattr(keepalive, "CATCH_UP_SECONDS", 0)

    sockets[1].until_seq(2)
    # The two may begin in different rounds, and then are due in every one.
    for _beat in range(20):
        sockets[1].receive()

    assert asked[-1] == {table.pk for table in tables}


def test_a_ping_is_answered_even_if_its_check_fails(connect, table, monkeypatch):
    socket = connect(table)
    socket.news()
    monkeypatch.setattr(topic, "progress", lambda table_ids: 1 / 0)
    monkeypatch.setattr(keepalive, "CATCH_UP_SECONDS", 0)

    socket.send({"action": "ping"})

    assert 'id="pong"' in socket.receive()


def test_a_page_catches_up_in_its_own_language_whoever_connected_first(connect, table, monkeypatch):
    connect(table, query="language=ru").news()
    english = live(connect(table, query="language=en"))
    with monkeypatch.context() as patch:
        patch.setattr("core.realtime.groups.send", lambda *_group, **_message: None)
        services.say(table_id=table.pk, user_id=table.roster[0].user_id, phrase="luck")
    monkeypatch.setattr(keepalive, "CATCH_UP_SECONDS", 0)

    assert "Good luck!" in english.until("data-line")[-1]
