"""Long polls, through Django's real ASGI handler: it is what keeps threads and notices a client go."""

import asyncio
import json
import threading
from dataclasses import replace

import pytest
from asgiref.sync import sync_to_async
from asgiref.testing import ApplicationCommunicator
from channels.layers import get_channel_layer
from django.core.handlers.asgi import ASGIHandler
from django.db.backends.signals import connection_created

from accounts.sanctions import set_ban
from accounts.terms import FOR_GOOD
from games.api import limits, news, play
from games.tables import services
from games.tables.defaults import add_presets
from games.tables.live import broadcast
from games.tables.models import Preset, Table

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def presets(transactional_db):
    add_presets(using=Preset.objects.db)


@pytest.fixture
def bid(boris, table):
    table_id = table.removeprefix("/tables/")
    return lambda: services.make_move(table_id=table_id, user_id=boris.user.pk, seq=1, move="bid 105")


async def poll(program, table, after):
    headers = [(b"host", b"testserver"), (b"authorization", program.headers["Authorization"].encode())]
    scope = {"type": "http", "method": "GET", "path": f"/api/v1{table}", "headers": headers}
    call = ApplicationCommunicator(ASGIHandler(), scope | {"query_string": f"after={after}".encode()})
    await call.send_input({"type": "http.request"})
    return call


async def reply_to(call):
    start, body = await call.receive_output(10), await call.receive_output(10)
    await call.wait(10)
    return start["status"], json.loads(body["body"])


async def hang_up(call):
    await call.send_input({"type": "http.disconnect"})
    await call.wait(10)


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.fixture
def parked(monkeypatch):
    """Waits until that many calls have read their table and found no news."""
    waits, state_after = [], news.state_after
    monkeypatch.setattr(
        news, "state_after", lambda *wait, **rest: waits.append(wait) or state_after(*wait, **rest)
    )
    return lambda count: until(lambda: len(waits) == count)


async def test_old_news_comes_at_once(anna, table):
    assert (await reply_to(await poll(anna, table, 0)))[1]["seq"] == 1


async def test_a_move_wakes_each_reader_with_their_own_view_and_chat_does_not(anna, vera, table, bid, parked):
    calls = [await poll(each, table, 1) for each in (anna, vera)]
    await parked(2)
    await get_channel_layer().group_send(broadcast.table_group(table[-12:]), {"type": "line.said"})
    await sync_to_async(bid)()
    views = [(await reply_to(call))[1] for call in calls]
    assert [(view["seq"], view["seat"], len(view["hand"])) for view in views] == [(2, 0, 10), (2, None, 0)]


async def test_a_move_just_after_the_read_is_not_missed(anna, table, bid, monkeypatch):
    def read_then_bid(*arguments, read=play._read):
        found = read(*arguments)
        bid()
        return found

    monkeypatch.setattr(play, "_read", read_then_bid)
    assert (await reply_to(await poll(anna, table, 1)))[1]["seq"] == 2


async def test_a_wait_that_runs_out_gives_the_table_as_it_is_then(anna, table, parked, monkeypatch):
    monkeypatch.setattr(news, "LONGEST_WAIT", 1)
    call = await poll(anna, table, 1)
    await parked(1)
    await Table.objects.aupdate(is_rated=True)
    status, view = await reply_to(call)
    assert (status, view["seq"], view["rated"]) == (200, 1, True)


async def test_a_wait_holds_no_thread_and_no_connection(anna, table, parked):
    opened = []

    def note(connection, **signal):
        opened.append((threading.current_thread(), connection))

    connection_created.connect(note)
    calls = [await poll(anna, table, 1) for _ in range(5)]
    await parked(5)
    await until(lambda: not any(thread.is_alive() for thread, _wrapper in opened))
    assert [wrapper.connection for _thread, wrapper in opened] == [None] * 5
    for call in calls:
        await hang_up(call)


async def test_waits_are_limited_and_end_when_the_client_goes(anna, table, parked, monkeypatch):
    monkeypatch.setattr(limits, "WAITS", replace(limits.WAITS, count=1))
    first = await poll(anna, table, 1)
    await parked(1)
    assert (await reply_to(await poll(anna, table, 1)))[0] == 429
    await hang_up(first)
    assert broadcast.table_group(table[-12:]) not in get_channel_layer().groups
    assert not get_channel_layer().readers
    assert (await reply_to(await poll(anna, table, 0)))[0] == 200


async def test_a_ban_ends_a_wait_at_once(anna, vera, table, parked):
    call = await poll(anna, table, 1)
    await parked(1)
    await sync_to_async(set_ban)(moderator=vera.user, player=anna.user, until=FOR_GOOD, reason="Spam")
    status, error = await reply_to(call)
    assert (status, error["code"]) == (403, "banned")


async def test_a_pause_ends_a_wait(anna, boris, table, parked):
    call = await poll(anna, table, 1)
    await parked(1)

    for program in (anna, boris):
        await sync_to_async(program.post)(f"{table}/pause")

    assert (await reply_to(call))[1]["paused"]
