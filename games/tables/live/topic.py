"""The table page's topics: the game, whose changed regions go out as moves come in, and its chat."""

import asyncio
import re
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Self, TypeVar

from channels.db import database_sync_to_async
from django.db.models import Count
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.models import Block, User
from core.realtime.topics import Handled, Message, Topic
from games.tables import metrics, services
from games.tables.domain.chat import Said
from games.tables.domain.commands import GoOn, MakeMove
from games.tables.domain.state import TableState
from games.tables.live import broadcast, heartbeat, movers
from games.tables.live.chat import ShownChat, latest_lines
from games.tables.live.screen import Reader, Screen
from games.tables.models import ChatLine, Table
from games.tables.models.access import Sealed, access_table

T = TypeVar("T")

GRACE_SECONDS = 0.25
ACTIONS: dict[str, Callable[..., object]] = {
    "back": services.come_back,
    "ready": services.say_ready,
    "hide": services.hide_page,
    "pause": services.ask_to_pause,
    "resume": services.ask_to_resume,
    "go-on": partial(services.ask_to_resume, go_on=GoOn.WITHOUT_OTHERS),
}


class TableTopic(Topic):
    """It is about "ID", or "ID:REVISION" from a page that was rendered at that revision."""

    revision = -1
    # No broadcast has it, and it is fixed from the first deal.
    secret = ""
    stop_serving: Callable[[], None] | None = None

    async def open(self) -> bool:
        self.table_id, _colon, self.first_revision = self.about.partition(":")
        self.rooms = (broadcast.table_group(self.table_id),)
        self.screen = Screen(Reader(self.page.user_id, self.page.origin), self.page.language)
        self.chat = ShownChat(self.table_id, self.page.user_id)
        return self.table_id.isalnum() and await is_open_to(self.table_id, self.page.user_id)

    async def close(self) -> None:
        if self.stop_serving:
            self.stop_serving()

    async def catch_up(self) -> None:
        state, self.chat.hidden, self.chat.said, lines = await news(self.table_id, self.page.user_id)
        self.secret = state.secret if state.snapshot else ""
        await self.show(state._replace(secret=""))
        await self.show_lines(lines)

    @classmethod
    async def behind(cls, topics: Sequence[Self]) -> list[Self]:
        found = await progress({topic.table_id for topic in topics})
        if any(topic._is_behind(found) for topic in topics):
            # The news may be on its way, and in a busy process reading it again would only add to the queue.
            await asyncio.sleep(GRACE_SECONDS)
        return [topic for topic in topics if topic._is_behind(found)]

    def _is_behind(self, found: dict[str, tuple[int, int]]) -> bool:
        revision, said = found.get(self.table_id, (-1, 0))
        return revision > self.revision or said != self.chat.said

    async def handle(self, message: Message) -> Handled | None:
        match message:
            case {"move": str(move), "seq": seq} if _is_seq(seq):
                await self.move(int(seq), move)
                return Handled.FREE
            case {"premove": str(move), "meaning": str(meaning)}:
                await self.call(services.premove, meaning=meaning, move=move)
            case {"action": "finish", "seq": seq} if _is_seq(seq):
                await self.call(services.finish_deal, seq=int(seq), in_browser=True)
            case {"action": "continue", "seq": seq} if _is_seq(seq):
                if await self.call(services.skip_pause, seq=int(seq)):
                    return Handled.FREE
            case {"phrase": str(phrase)}:
                await self.call(services.say, phrase=phrase, key=str(message.get("key", "")))
            case {"say": str(text)}:
                await self.call(services.say, text=text, key=str(message.get("key", "")))
            case {"action": str(action)} if action in ACTIONS:
                await self.call(ACTIONS[action])
            case _:
                return None
        return Handled.COUNTED

    async def move(self, seq: int, move: str) -> None:
        shown, user_id, began = self.screen.table, self.page.user_id, time.perf_counter()
        known = shown._replace(secret=self.secret) if shown and self.secret else None
        if await movers.try_unlocked(known, MakeMove(user_id, seq, move, in_browser=True)):
            metrics.MOVE_SECONDS.observe(time.perf_counter() - began)
        else:
            self.secret = (await self.call(services.make_move, seq=seq, move=move, in_browser=True)).secret

    async def call(self, service: Callable[..., T], **arguments: object) -> T:
        return await movers.in_thread(service)(table_id=self.table_id, user_id=self.page.user_id, **arguments)

    async def table_changed(self, event: Message) -> None:
        await self.show(broadcast.state_in(event))

    async def show(self, state: TableState) -> None:
        if state.revision <= self.revision:
            return
        html = ""
        if self.screen.table is None and str(state.revision) == self.first_revision:
            self.screen.assume(state)
        else:
            html = self.screen.show(state)
        self.revision = state.revision
        if html:
            await self.page.send(html)
        if not (self.screen.is_watching or self.stop_serving):
            self.stop_serving = heartbeat.serve(self.table_id)

    async def line_said(self, event: Message) -> None:
        self.chat.said += 1
        await self.show_lines([Said(*event["line"])], is_news=True)

    async def show_lines(self, lines: list[Said], *, is_news: bool = False) -> None:
        if unseen := self.chat.unseen(lines):
            await self.page.send(self.chat.render(unseen, is_news=is_news))

    async def blocks_changed(self, event: Message) -> None:
        self.chat.shown.clear()
        await self.catch_up()
        if not self.chat.shown:
            await self.page.send(self.chat.render([]))

    async def account_muted(self, event: Message) -> None:
        user = await database_sync_to_async(User.objects.get)(pk=self.page.user_id)
        await self.page.send(render_to_string("tables/chat.html#muted", {"user": user}))
        await self.page.tell(user.mute_notice if user.is_muted else _("You may write in the chat again."))


def _is_seq(value: object) -> bool:
    return bool(re.fullmatch("[0-9]{1,9}", str(value)))


@database_sync_to_async
def is_open_to(table_id: str, user_id: int | None) -> bool:
    try:
        access_table(user_id, table_id)
    except (Table.DoesNotExist, Sealed):
        return False
    return True


@database_sync_to_async
def news(table_id: str, user_id: int | None) -> tuple[TableState, frozenset[int], int, list[Said]]:
    hidden, said = Block.objects.hidden_from(user_id), ChatLine.objects.filter(table=table_id).count()
    lines = latest_lines(table_id, hidden) if said else []
    return Table.objects.get_whole(table_id).state, hidden, said, lines


@database_sync_to_async
def progress(table_ids: set[str]) -> dict[str, tuple[int, int]]:
    """Each table's revision, and how many lines its chat has."""
    rows = Table.objects.filter(pk__in=table_ids).values_list("pk", "revision").annotate(Count("chat"))
    return {pk: (revision, said) for pk, revision, said in rows}
