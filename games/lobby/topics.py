"""The lobby's topics: its list of tables, and the wait for a quick match."""

import asyncio
import secrets
import time

from channels.db import database_sync_to_async
from django.db import transaction
from django.template.loader import render_to_string

from core.jobs import enqueue, next_beat
from core.realtime import groups
from core.realtime.topics import Handled, Message, Topic
from games.lobby import jobs, matching
from games.lobby.board import rendered_board
from games.tables.domain.events import TableEvent
from games.wording.players import level_choices

# Changes that come closer together than this are shown in one push.
GATHERING_SECONDS = 0.5
LOBBY = "lobby"


def listing_changed(event: TableEvent) -> None:
    if event.table.is_public:
        change = secrets.token_hex(8)
        transaction.on_commit(lambda: groups.send(LOBBY, type="lobby.changed", change=change), robust=True)


class LobbyTopic(Topic):
    """It is about the query string of the page's filters."""

    groups = (LOBBY,)
    shown = ""
    pending: asyncio.Task[None] | None = None

    async def catch_up(self) -> None:
        await self.show(change=str(int(time.time())) if self.shown else secrets.token_hex(8))

    async def lobby_changed(self, event: Message) -> None:
        self.latest = event["change"]
        self.pending = self.pending or asyncio.create_task(self.show_soon())

    async def show_soon(self) -> None:
        await asyncio.sleep(GATHERING_SECONDS)
        self.pending = None
        await self.show(change=self.latest)

    async def show(self, change: str) -> None:
        page = self.page
        html = await database_sync_to_async(rendered_board)(self.about, page.user_id, page.language, change)
        if html != self.shown:
            self.shown = html
            await page.send(html)

    async def close(self) -> None:
        if self.pending:
            self.pending.cancel()


class QuickMatchTopic(Topic):
    """Only a page that answers is matched. The server asks, because a hidden tab's timers barely run.

    The socket never joins the queue, so a reconnection cannot bring back somebody who has left it.
    """

    shown = ""
    asking: asyncio.Task[None] | None = None

    async def open(self) -> bool:
        return self.page.user_id is not None

    async def catch_up(self) -> None:
        self.asking = self.asking or asyncio.create_task(self.keep_asking())

    async def keep_asking(self) -> None:
        while True:
            await self.page.send(render_to_string("lobby/quick_match.html#question"))
            await asyncio.sleep(matching.ASK_EVERY.total_seconds())

    async def handle(self, message: Message) -> Handled | None:
        if message.get("action") != "here":
            return None
        await self.show(await self.keep_waiting())
        return Handled.COUNTED

    async def match_made(self, event: Message) -> None:
        await self.show({"table_id": event["table_id"]})

    async def show(self, wait: dict[str, object]) -> None:
        html = render_to_string("lobby/quick_match.html#wait", wait)
        if html != self.shown:
            self.shown = html
            await self.page.send(html)

    @database_sync_to_async
    def keep_waiting(self) -> dict[str, object]:
        seeker = matching.keep_seeking(user_id=self.page.user_id)
        if seeker is None:
            table = matching.unseen_match(self.page.user_id)
            return {"table_id": table.id} if table else {"has_stopped": True}
        # Every answer asks for the matcher, so it runs while anyone waits and "near" widens, and only then.
        enqueue(jobs.match, at=next_beat())
        if str(seeker.preset_id) != self.about:
            return {"has_stopped": True}
        return {"levels": level_choices() if seeker.has_waited_long else None}

    async def close(self) -> None:
        if self.asking:
            self.asking.cancel()
            await database_sync_to_async(matching.step_aside)(user_id=self.page.user_id)
