"""One listener to a group for all of a process's pages, which hands each message to them in turn.

Waking a task for every page costs more than the push itself. Only handlers that never wait belong here.
"""

import asyncio
import logging
from contextvars import Context
from typing import Any, Protocol

from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.utils import translation

from core.realtime import groups
from core.realtime.loops import PerLoop
from core.realtime.topics import Message

logger = logging.getLogger(__name__)


class Occupant(Protocol):
    language: str

    async def overhear(self, message: Message) -> None:
        """It must not wait for anything."""


class Room:
    def __init__(self, group: str) -> None:
        self.group = group
        self.layer: Any = channel_layers[DEFAULT_CHANNEL_LAYER]
        self.pages: dict[Occupant, None] = {}
        self.is_open: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        # It outlives the page that opened it, so it takes nothing from that one's context.
        self.listening = asyncio.create_task(self._listen(), context=Context())

    async def _listen(self) -> None:
        channel = ""
        try:
            channel = await self.layer.new_channel()
            await self.layer.group_add(self.group, channel)
            self.is_open.set_result(None)
            await self._relay(channel)
        except Exception as error:
            if self.is_open.done():
                logger.exception("Pages have stopped hearing %s, and are left to catch up", self.group)
            else:
                self.is_open.set_exception(error)
        finally:
            if _rooms.get().get(self.group) is self:
                del _rooms.get()[self.group]
            if channel:
                await groups.leave(self.group, channel)
                await self.layer.forget(channel)

    async def _relay(self, channel: str) -> None:
        language = ""
        while True:
            message = await self.layer.receive(channel)
            for page in list(self.pages):
                if page.language != language:
                    translation.activate(language := page.language)
                await page.overhear(message)


_rooms: PerLoop[dict[str, Room]] = PerLoop(dict)


async def enter(group: str, page: Occupant) -> None:
    """The page hears the group from when this returns. Call `leave` even if it fails."""
    rooms = _rooms.get()
    room = rooms.get(group) or rooms.setdefault(group, Room(group))
    room.pages[page] = None
    await asyncio.shield(room.is_open)


async def leave(group: str, page: Occupant) -> None:
    if room := _rooms.get().get(group):
        room.pages.pop(page, None)
        if not room.pages:
            del _rooms.get()[group]
            room.listening.cancel()
            await asyncio.wait([room.listening])
