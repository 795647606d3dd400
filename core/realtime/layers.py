"""The channel layers.

Each adds `post`, a `group_send` for any thread that does not wait for the loop, and `forget`, for a channel
whose reader has gone.
"""

import asyncio
import logging
import time
import uuid
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import RedisError

Message = dict[str, Any]

logger = logging.getLogger(__name__)


class EmbeddedChannelLayer(InMemoryChannelLayer):
    """The in-memory layer, made fit for thousands of sockets and for senders in other threads.

    The parent visits every channel, makes a queue and copies the message at each send. Here a message goes
    straight to the channel's one reader, who must not change it; and a membership lasts until discarded.
    """

    def __init__(self, **config: Any) -> None:
        super().__init__(**config)
        self.readers: dict[str, asyncio.Future[Message]] = {}
        # What came while the reader was busy, and when the first of it came.
        self.backlogs: dict[str, tuple[float, deque[Message]]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    def post(self, group: str, message: Message) -> None:
        if _runs_here(self._loop):
            self._deliver_to_group(group, message)
        elif self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._deliver_to_group, group, message)

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: Message) -> None:
        self.post(group, message)

    async def send(self, channel: str, message: Message) -> None:
        self._deliver(channel, message)

    async def receive(self, channel: str) -> Message:
        if channel in self.backlogs:
            _since, backlog = self.backlogs[channel]
            if len(backlog) == 1:
                del self.backlogs[channel]
            return backlog.popleft()
        self.readers[channel] = asyncio.get_running_loop().create_future()
        try:
            return await self.readers[channel]
        finally:
            del self.readers[channel]

    async def forget(self, channel: str) -> None:
        self.backlogs.pop(channel, None)

    async def flush(self) -> None:
        self.backlogs.clear()
        await super().flush()

    def _deliver_to_group(self, group: str, message: Message) -> None:
        for channel in self.groups.get(group, ()):
            self._deliver(channel, message)

    def _deliver(self, channel: str, message: Message) -> None:
        if (reader := self.readers.get(channel)) and not reader.done():
            reader.set_result(message)
            return
        self._forget_unread()
        _since, backlog = self.backlogs.setdefault(channel, (time.monotonic(), deque(maxlen=self.capacity)))
        backlog.append(message)

    def _forget_unread(self) -> None:
        """A backlog may have outlived its reader. The oldest come first."""
        while self.backlogs:
            channel, (since, _backlog) = next(iter(self.backlogs.items()))
            if time.monotonic() - since < self.expiry:
                return
            del self.backlogs[channel]


class SharedChannelLayer(RedisPubSubChannelLayer):
    """Only this class reaches into channels_redis, which has no public way to give up a channel."""

    _loop: asyncio.AbstractEventLoop | None = None

    def post(self, group: str, message: Message) -> None:
        if self._loop and self._loop.is_running():
            sending = asyncio.run_coroutine_threadsafe(self.group_send(group, message), self._loop)
            sending.add_done_callback(_log_failure)
        else:  # a worker or a command, which has no loop
            async_to_sync(self.group_send)(group, message)

    async def new_channel(self, prefix: str = "specific.") -> str:
        self._loop = asyncio.get_running_loop()
        # The parent keeps a queue for every socket that tried to connect while Redis was down.
        layer = self._get_layer()  # type: ignore[no-untyped-call]
        channel = f"{layer.prefix}{prefix}{uuid.uuid4().hex}"
        try:
            await layer._subscribe_to_channel(channel)
        except BaseException:
            layer.channels.pop(channel, None)
            raise
        return channel

    async def forget(self, channel: str) -> None:
        """The parent lets go of a channel only if its reader is cancelled while waiting."""
        layer = self._get_layer()  # type: ignore[no-untyped-call]
        if layer.channels.pop(channel, None):
            with suppress(RedisError, OSError):
                await layer._get_shard(channel).unsubscribe(channel)


def _log_failure(sending: Future[None]) -> None:
    if not sending.cancelled() and (error := sending.exception()):
        logger.warning("A change could not be published: %r", error)


def _runs_here(loop: asyncio.AbstractEventLoop | None) -> bool:
    try:
        return asyncio.get_running_loop() is loop
    except RuntimeError:
        return False
