"""The table page's socket: moves come in, and the regions that changed go out."""

import re
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from channels.db import database_sync_to_async
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.models import Block, User
from games.tables import movers, publish, services
from games.tables.chat import Said, ShownChat, lines_after
from games.tables.models import Table
from games.tables.revisions import revision_of
from games.tables.screen import Reader, Region, render, screen_of
from games.tables.sockets import PageConsumer
from games.tables.state import TableState


class TableConsumer(PageConsumer):
    async def open(self) -> bool:
        self.table_id: str = self.scope["url_route"]["kwargs"]["table_id"]
        self.group = publish.table_group(self.table_id)
        self.revision = -1
        self.shown: tuple[Region, ...] = ()
        self.chat = ShownChat(self.table_id, self.user_id)
        return await admit(self.table_id, self.user_id)

    async def catch_up(self) -> None:
        state, self.chat.hidden, lines = await news(self.table_id, self.user_id, self.chat.last_line)
        await self.show(state)
        await self.show_lines(lines)

    async def is_behind(self) -> bool:
        return await revision_of(self.table_id) > self.revision

    async def handle(self, message: dict[str, Any]) -> bool:
        match message:
            case {"move": str(move), "seq": seq} if re.fullmatch("[0-9]{1,9}", str(seq)):
                await movers.make_move(table_id=self.table_id, user_id=self.user_id, seq=int(seq), move=move)
                # Taking turns limits good moves already, and a quick player must never lose one.
                self.allowance.refund()
                return True
            case {"phrase": str(phrase)}:
                await self.call(services.say, phrase=phrase)
            case {"say": str(text)}:
                await self.call(services.say, text=text)
            case {"action": "back"}:
                await self.call(services.come_back)
            case {"action": "continue"}:
                await self.call(services.skip_summary)
            case _:
                return await super().handle(message)
        return False

    async def call(self, service: Callable[..., object], **arguments: object) -> None:
        await run_service(service, table_id=self.table_id, user_id=self.user_id, **arguments)

    async def table_changed(self, event: dict[str, str]) -> None:
        await self.show(TableState.loads(event["state"]))

    async def show(self, state: TableState) -> None:
        if state.revision <= self.revision:
            return
        regions = screen_of(state, Reader(self.user_id, self.origin))
        changed = [new for new, old in zip_longest(regions, self.shown) if new != old]
        self.revision, self.shown = state.revision, regions
        # The page that opened this socket names the revision that it was rendered from.
        if changed and str(state.revision) != self.query.get("revision"):
            await self.send("".join([render(region, self.language) for region in changed]))

    async def line_said(self, event: dict[str, list[Any]]) -> None:
        await self.show_lines([Said(*event["line"])], is_news=True)

    async def show_lines(self, lines: list[Said], *, is_news: bool = False) -> None:
        if unseen := self.chat.unseen(lines):
            await self.send(self.chat.render(unseen, is_news=is_news))

    async def blocks_changed(self, event: object) -> None:
        self.chat.last_line = 0
        await self.catch_up()
        if not self.chat.last_line:
            await self.send(self.chat.render([]))

    async def account_muted(self, event: object) -> None:
        user = await database_sync_to_async(User.objects.get)(pk=self.user_id)
        await self.send(render_to_string("tables/chat.html#muted", {"user": user}))
        await self.tell(user.mute_notice if user.is_muted else _("You may write in the chat again."))


@database_sync_to_async
def run_service(service: Callable[..., object], **arguments: object) -> None:
    service(**arguments)


@database_sync_to_async
def admit(table_id: str, user_id: int | None) -> bool:
    table = Table.objects.filter(pk=table_id).first()
    if table is None or not table.is_open_to(user_id):
        return False
    if (seat := table.seat_of(user_id)) and (seat.away_since or not seat.has_arrived):
        services.come_back(table_id=table_id, user_id=user_id)
    return True


@database_sync_to_async
def news(table_id: str, user_id: int | None, last_line: int) -> tuple[TableState, frozenset[int], list[Said]]:
    hidden = Block.objects.hidden_from(user_id)
    return TableState.of(Table.objects.get_whole(table_id)), hidden, lines_after(table_id, last_line, hidden)
