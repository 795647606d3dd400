import asyncio
import socket

import pytest
from redis import RedisError

from core.realtime.layers import EmbeddedChannelLayer, SharedChannelLayer
from tests.clients import PATIENCE


@pytest.fixture
async def layer():
    layer = EmbeddedChannelLayer(capacity=3)
    for channel in ("anna", "boris"):
        await layer.group_add("table", channel)
    return layer


async def received(layer, channel, count):
    async with asyncio.timeout(PATIENCE):
        return [(await layer.receive(channel))["n"] for _ in range(count)]


async def test_a_waiting_reader_and_a_busy_one_both_get_every_message_in_order(layer):
    waiting = asyncio.create_task(received(layer, "anna", 3))
    await asyncio.sleep(0)

    for number in range(3):
        await layer.group_send("table", {"n": number})

    assert await waiting == await received(layer, "boris", 3) == [0, 1, 2]
    assert (layer.readers, layer.backlogs) == ({}, {})


async def test_other_threads_wake_a_reader(layer):
    waiting = asyncio.create_task(received(layer, "anna", 2))

    await asyncio.to_thread(layer.post, "table", {"n": 0})
    await asyncio.to_thread(asyncio.run, layer.group_send("table", {"n": 1}))

    assert await waiting == [0, 1]


async def test_a_reader_who_falls_behind_keeps_the_newest_messages(layer):
    for number in range(5):
        await layer.send("anna", {"n": number})

    assert await received(layer, "anna", 3) == [2, 3, 4]


async def test_messages_that_nobody_reads_are_forgotten(layer):
    await layer.send("gone", {"n": 0})
    layer.expiry = 0

    await layer.send("anna", {"n": 1})

    assert list(layer.backlogs) == ["anna"]


async def test_a_socket_that_comes_while_redis_is_down_leaves_no_queue():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        layer = SharedChannelLayer(hosts=[deaf.getsockname()])

        with pytest.raises(RedisError):
            await layer.new_channel()

    assert layer.channels == {}
    await layer.flush()
