"""The base of the portal's consumers: it hands messages to their handlers, one at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import copy_context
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
    base_send: Any
    is_closing = False
    # The messages that are being handled, or wait to be.
    _in_hand = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        self.channel_layer = channel_layers[self.channel_layer_alias]
        self.channel_name = await self.channel_layer.new_channel()
        self._handling, self.context = asyncio.Lock(), copy_context()
        try:
            async with asyncio.TaskGroup() as self._tasks:
                self._tasks.create_task(self._relay(partial(self.channel_layer.receive, self.channel_name)))
                await self._relay(receive)
        except* StopConsumer:
            pass
        finally:
            self.is_closing = True
            await self.channel_layer.forget(self.channel_name)

    async def _relay(self, receive: Callable[[], Awaitable[dict[str, Any]]]) -> None:
        while True:
            message = await receive()
            self._in_hand += 1
            await self._handle(message)

    async def _handle(self, message: dict[str, Any]) -> None:
        async with self._handling:
            await self.dispatch(message)
        self._in_hand -= 1

    async def overhear(self, message: dict[str, Any]) -> None:
        """Take a message in another's task. Whatever would hold that one up or fail it goes to our own."""
        if self.is_closing:
            return
        if self._in_hand:
            self._in_hand += 1
            self._in_own_task(self._handle(message))
            return
        try:
            await self.deliver(message)
        except Exception as error:
            self._in_own_task(_fail(error))

    def _in_own_task(self, work: Coroutine[None, None, None]) -> None:
        try:
            self._tasks.create_task(work, context=self.context.copy())
        except RuntimeError:  # the socket is ending
            work.close()

    async def dispatch(self, message: dict[str, Any]) -> None:
        if not self.is_closing or message["type"] == "websocket.disconnect":
            await self.deliver(message)

    async def deliver(self, message: dict[str, Any]) -> None:
        raise NotImplementedError

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        """Whatever arrives until the page answers is ignored."""
        self.is_closing = True
        await super().close(code, reason)


async def _fail(error: Exception) -> None:
    raise error
