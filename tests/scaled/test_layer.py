import asyncio

import redis
from channels.exceptions import StopConsumer
from channels.layers import channel_layers

from core.realtime.layers import SharedChannelLayer
from core.realtime.relay import RelayConsumer
from tests.clients import eventually
from tests.cluster import Redis


class LeavesWithNewsWaiting(RelayConsumer):
    async def deliver(self, message):
        await self.channel_layer.send(self.channel_name, {"type": "never.handled"})
        await asyncio.sleep(0.2)
        raise StopConsumer


async def test_a_socket_that_ends_with_news_waiting_leaves_no_subscription(tmp_path, monkeypatch):
    with Redis(tmp_path) as server:
        layer, from_page = SharedChannelLayer(hosts=[server.url]), asyncio.Queue()
        monkeypatch.setitem(channel_layers.backends, "default", layer)
        from_page.put_nowait({"type": "websocket.connect"})

        await LeavesWithNewsWaiting()({"type": "websocket"}, from_page.get, None)

        assert layer._get_layer().channels == {}
        with redis.from_url(server.url) as client:
            eventually(lambda: client.pubsub_channels() == [])
        await layer.flush()
