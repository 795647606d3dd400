import asyncio
import time
import uuid
from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer


class EmbeddedChannelLayer(InMemoryChannelLayer):
    """The in-memory layer, made fit for thousands of sockets and for senders in other threads."""

    CLEANING_INTERVAL = 30

    _loop: asyncio.AbstractEventLoop | None = None
    _cleaned_at = 0.0

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self._loop and self._loop.is_running() and self._loop is not asyncio.get_running_loop():
            # An asyncio queue wakes its reader only when it is filled from the reader's loop.
            asyncio.run_coroutine_threadsafe(self.group_send(group, message), self._loop)
            return
        for channel in list(self.groups.get(group, ())):
            with suppress(ChannelFull):
                await self.send(channel, message)

    def _clean_expired(self) -> None:
        # The parent visits every channel on every call.
        if time.monotonic() - self._cleaned_at > self.CLEANING_INTERVAL:
            self._cleaned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]


class SharedChannelLayer(RedisPubSubChannelLayer):
    async def new_channel(self, prefix: str = "specific.") -> str:
        # The parent keeps a queue for every socket that tried to connect while Redis was down.
        layer = self._get_layer()  # type: ignore[no-untyped-call]
        channel = f"{layer.prefix}{prefix}{uuid.uuid4().hex}"
        try:
            await layer._subscribe_to_channel(channel)
        except BaseException:
            layer.channels.pop(channel, None)
            raise
        return channel
