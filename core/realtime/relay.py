"""The base of the portal's consumers: it hands messages to their handlers, one at a time."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import channel_layers


class RelayConsumer(AsyncWebsocketConsumer):
    """For every message, the parent starts a task and visits the database thread to close old connections.

    Here one task reads the socket and one the layer, and each database call closes its own. Channels
    has no hook for that, so `__call__` sets what the parent's would: `scope` and the private `base_send`.
    """

    channel_layer: Any
    is_closing = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        self.channel_layer = channel_layers[self.channel_layer_alias]
        self.channel_name = await self.channel_layer.new_channel()
        self._handling = asyncio.Lock()
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._relay(partial(self.channel_layer.receive, self.channel_name)))
                await self._relay(receive)
        except* StopConsumer:
            pass
        finally:
            await self.channel_layer.forget(self.channel_name)

    async def _relay(self, receive: Callable[[], Awaitable[dict[str, Any]]]) -> None:
        while True:
            message = await receive()
            async with self._handling:
                await self.dispatch(message)

    async def dispatch(self, message: dict[str, Any]) -> None:
        if not self.is_closing or message["type"] == "websocket.disconnect":
            await self.deliver(message)

    async def deliver(self, message: dict[str, Any]) -> None:
        raise NotImplementedError

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        """Whatever arrives until the page answers is ignored."""
        self.is_closing = True
        await super().close(code, reason)
