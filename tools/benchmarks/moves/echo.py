"""The yardstick: a bare Channels consumer that sends 3 KB to the three sockets of its group."""

import sys

from channels.generic.websocket import AsyncWebsocketConsumer
from daphne.server import Server
from django.conf import settings

PAYLOAD = "x" * 3000


class Echo(AsyncWebsocketConsumer):
    async def connect(self):
        self.group = self.scope["path"].strip("/")
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()

    async def receive(self, text_data=None, bytes_data=None):
        await self.channel_layer.group_send(self.group, {"type": "echo"})

    async def echo(self, event):
        await self.send(PAYLOAD)


if __name__ == "__main__":
    # The portal's own layer: the stock one slows down with every socket, and would flatter the ratio.
    settings.configure(CHANNEL_LAYERS={"default": {"BACKEND": "core.realtime.layers.EmbeddedChannelLayer"}})

    def ready():
        sys.stdout.write(f"{server.listening_addresses[0][1]}\n")
        sys.stdout.flush()

    server = Server(Echo.as_asgi(), endpoints=["tcp:port=0:interface=127.0.0.1"], ready_callable=ready)
    server.run()
