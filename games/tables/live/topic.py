"""The table page's topics: the game, whose changed regions go out as moves come in, and its chat."""

import re
from collections.abc import Callable
from functools import partial

from channels.db import database_sync_to_async
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.models import Block, User
from core.realtime.topics import Handled, Message, Topic
from games.tables import services
from games.tables.domain.chat import Said
from games.tables.domain.commands import GoOn
from games.tables.domain.state import TableState
from games.tables.live import broadcast, movers
from games.tables.live.chat import ShownChat, latest_lines
from games.tables.live.progress import progress_of
from games.tables.live.screen import Reader, Screen, render
from games.tables.models import ChatLine, Table
from games.tables.models.access import Sealed, access_table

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

    async def open(self) -> bool:
        self.table_id, _colon, self.first_revision = self.about.partition(":")
        self.groups = (broadcast.table_group(self.table_id),)
        self.screen = Screen(Reader(self.page.user_id, self.page.origin))
        self.chat = ShownChat(self.table_id, self.page.user_id)
        return self.table_id.isalnum() and await is_open_to(self.table_id, self.page.user_id)

    async def catch_up(self) -> None:
        state, self.chat.hidden, self.chat.said, lines = await news(self.table_id, self.page.user_id)
        await self.show(state)
        await self.show_lines(lines)

    async def is_behind(self) -> bool:
        revision, said = await progress_of(self.table_id)
        return revision > self.revision or said != self.chat.said

    async def handle(self, message: Message) -> Handled | None:
        match message:
            case {"move": str(move), "seq": seq} if _is_seq(seq):
                await movers.make_move(
                    table_id=self.table_id,
                    user_id=self.page.user_id,
                    seq=int(seq),
                    move=move,
                    in_browser=True,
                )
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

    async def call(self, service: Callable[..., object], **arguments: object) -> object:
        in_thread = database_sync_to_async(service)
        return await in_thread(table_id=self.table_id, user_id=self.page.user_id, **arguments)

    async def table_changed(self, event: Message) -> None:
        await self.show(broadcast.state_in(event["state"]))

    async def show(self, state: TableState) -> None:
        if state.revision <= self.revision:
            return
        self.revision, changed = state.revision, self.screen.changes(state)
        if changed and str(state.revision) != self.first_revision:
            await self.page.send("".join([render(region, self.page.language) for region in changed]))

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
