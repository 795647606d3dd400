from unittest.mock import AsyncMock

import pytest
from channels.layers import get_channel_layer
from redis import RedisError

from games.tables.live import broadcast, heartbeat
from games.tables.live.topic import TableTopic
from tests.games.tables.tables import move


def listeners(table):
    return len(get_channel_layer().groups.get(broadcast.table_group(table.pk), ()))


def test_a_tables_pages_share_one_listener_until_the_last_has_gone(connect, table, anna):
    first, second = connect(table, anna), connect(table, query="language=pl")
    assert (bool(first.news()), bool(second.news()), listeners(table)) == (True, True, 1)

    first.close()
    move(table, "pass")

    assert "Boris pasuje." in second.news()
    second.close()
    assert listeners(table) == 0


def test_a_page_that_fails_is_closed_and_the_others_hear_on(connect, table, anna, vera, monkeypatch):
    broken, sound, show = connect(table, anna), connect(table, vera), TableTopic.show
    broken.news()
    sound.news()

    def show_or_fail(topic, state):
        return 1 / 0 if topic.page.user_id == anna.pk else show(topic, state)

    monkeypatch.setattr(TableTopic, "show", show_or_fail)

    move(table, "pass")

    assert "Boris passes." in sound.news()
    broken.is_open = False
    assert broken.run(broken.link.output_queue.get()) == {"type": "websocket.close", "code": 4013}
    with pytest.raises(ExceptionGroup) as failure:
        broken.run(broken.link.wait())
    assert failure.group_contains(ZeroDivisionError)


def test_only_a_players_page_makes_its_process_matter_to_the_clocks(connect, table, anna, gleb):
    connect(table, gleb).news()
    assert table.pk not in heartbeat.served

    connect(table, anna).news()
    assert table.pk in heartbeat.served


def test_a_page_that_leaves_during_an_outage_still_closes_its_topics(connect, table, anna, monkeypatch):
    page, closed = connect(table, anna), []
    page.news()
    monkeypatch.setattr(get_channel_layer(), "group_discard", AsyncMock(side_effect=RedisError))
    monkeypatch.setattr(TableTopic, "close", AsyncMock(side_effect=lambda: closed.append(True)))

    page.close()

    assert closed == [True]
