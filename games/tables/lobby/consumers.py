"""The lobby's socket."""

import asyncio
import time
from urllib.parse import urlencode

from channels.db import database_sync_to_async

from games.tables import publish
from games.tables.lobby.board import rendered_board
from games.tables.lobby.forms import FilterForm
from games.tables.sockets import PageConsumer

# Changes that come closer together than this are shown in one push.
GATHERING_SECONDS = 0.5


class LobbyConsumer(PageConsumer):
    group = publish.LOBBY
    shown = ""
    pending: asyncio.Task[None] | None = None

    async def open(self) -> bool:
        self.filters = urlencode({name: self.query.get(name, "") for name in FilterForm.base_fields})
        return True

    async def catch_up(self) -> None:
        await self.show(change=str(int(time.time())) if self.shown else self.channel_name)

    async def lobby_changed(self, event: dict[str, str]) -> None:
        self.latest = event["change"]
        self.pending = self.pending or asyncio.create_task(self.show_soon())

    async def show_soon(self) -> None:
        await asyncio.sleep(GATHERING_SECONDS)
        self.pending = None
        await self.show(change=self.latest)

    async def show(self, change: str) -> None:
        html = await database_sync_to_async(rendered_board)(self.filters, self.language, change)
        if html != self.shown:
            self.shown = html
            await self.send(html)

    async def disconnect(self, code: int) -> None:
        if self.pending:
            self.pending.cancel()
        await super().disconnect(code)
