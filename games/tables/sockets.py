"""A page's one socket: it admits its reader, limits messages, answers pings, and serves its topics."""

import asyncio
import logging
import time
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

from asgiref.sync import sync_to_async
from channels.consumer import get_handler_name
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.alerts import account_group
from accounts.limits import LimitExceeded
from games.tables import full_disk, inbox
from games.tables.admission import Ticket, is_own_origin
from games.tables.errors import Refused
from games.tables.relay import RelayConsumer
from games.tables.topics import Handled, Message, Topic

# A layer may drop a message, so a quiet socket asks the database this often.
CATCH_UP_SECONDS = 10
POLICY_VIOLATION = 4008
DISMISSED = 4003

logger = logging.getLogger(__name__)


class PageConsumer(RelayConsumer):
    """The address's query names the topics, each with what it is about: /ws/?table=ID&language=ru"""

    joined: tuple[str, ...] = ()
    topics: tuple[Topic, ...] = ()
    _checking: asyncio.Task[None] | None = None

    def __init__(self, kinds: Mapping[str, type[Topic]]) -> None:
        super().__init__()
        self.kinds = kinds

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        query = dict(parse_qsl(scope["query_string"].decode("latin1"), keep_blank_values=True))
        self.topics = tuple(kind(self, query[name]) for name, kind in self.kinds.items() if name in query)
        asked = query.get("language", "")
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        # The language belongs to this socket's tasks alone.
        translation.activate(self.language)
        self.ticket = await Ticket.of(scope)
        self.user_id = self.ticket.user_id
        self.allowance = inbox.Allowance()
        try:
            await super().__call__(scope, receive, send)
        finally:
            # Not in `disconnect`, which an error would skip.
            await self._leave()

    async def connect(self) -> None:
        headers = {name.decode("latin1"): value.decode("latin1") for name, value in self.scope["headers"]}
        self.origin = headers.get("origin", "")
        if not is_own_origin(self.origin, headers.get("host", "")):
            await self.close()
        elif refusal := await self._refusal():
            # A page cannot tell a refused handshake from a lost connection.
            await self.accept()
            await self.dismiss(refusal)
        elif self.topics and all([await topic.open() for topic in self.topics]):
            await self._begin()
        else:
            await self.ticket.give_up_place()
            await self.close()

    async def _refusal(self) -> str:
        if self.ticket.ban_notice:
            return self.ticket.ban_notice
        try:
            await self.ticket.take_place(self.channel_name)
        except LimitExceeded:
            return _("Too many pages of the portal are open. Close some, and try again in a minute.")
        return ""

    async def _begin(self) -> None:
        await self.accept()
        self.checked_at = time.monotonic()
        # Joining first leaves no gap in which a change could be missed.
        own = [account_group(self.user_id)] if self.user_id else []
        self.joined = tuple({*own, *(group for topic in self.topics for group in topic.groups)})
        for group in self.joined:
            await self.channel_layer.group_add(group, self.channel_name)
        for topic in self.topics:
            await topic.catch_up()

    async def deliver(self, message: Message) -> None:
        name = get_handler_name(message)
        for listener in (self, *self.topics):
            if handler := getattr(listener, name, None):
                await handler(message)

    async def _leave(self) -> None:
        if self._checking:
            self._checking.cancel()
        await self.ticket.give_up_place()
        for group in self.joined:
            await self.channel_layer.group_discard(group, self.channel_name)
        for topic in self.topics:
            await topic.close()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        left = self.allowance.spend()
        if left < -inbox.MESSAGE_BURST:
            await self.close(POLICY_VIOLATION)
            return
        if left < 0:
            await self.tell(_("Too many messages at once. Wait a moment."))
        elif await self._answer(text_data) is Handled.FREE:
            return
        spend = sync_to_async(inbox.MESSAGES.spend, thread_sensitive=False)
        try:
            await spend(self.user_id, self.ticket.address)
        except LimitExceeded:
            await self.dismiss(_("Too many messages have come from you. Try again in a minute."))

    async def _answer(self, text: str | None) -> Handled:
        try:
            message = inbox.read_message(text)
            if message.get("action") != "ping":
                return await self._hand_to_a_topic(message)
            await self._answer_ping()
            return Handled.FREE
        except Refused as refusal:
            await self.tell(str(refusal))
        except full_disk.DiskFull:
            await self.tell(str(full_disk.FOR_PLAYERS))
        except LimitExceeded as limit:
            wait = ngettext("Too fast. Wait %d second.", "Too fast. Wait %d seconds.", limit.retry_after)
            await self.tell(wait % limit.retry_after)
        return Handled.COUNTED

    async def _hand_to_a_topic(self, message: Message) -> Handled:
        for topic in self.topics:
            if handled := await topic.handle(message):
                if handled is Handled.FREE:
                    self.allowance.refund()
                return handled
        raise Refused(_("The server could not read that message."))

    async def tell(self, notice: str) -> None:
        await self.send(render_to_string("connection.html#notice", {"notice": notice}))

    async def dismiss(self, reason: str) -> None:
        """Close for good: the page shows the reason, and does not reconnect."""
        await self.send(render_to_string("connection.html#farewell", {"farewell": reason}).strip())
        await self.close(DISMISSED)

    # The alerts of `accounts.alerts`.

    async def session_ended(self, event: object) -> None:
        if fault := await self.ticket.fault():
            await self.dismiss(fault)

    account_closed = session_ended

    async def _answer_ping(self) -> None:
        if time.monotonic() - self.checked_at > CATCH_UP_SECONDS and not self._checking:
            self.checked_at = time.monotonic()
            # In a task of its own, so that a move need not wait for it.
            self._checking = asyncio.create_task(self._check())
        else:
            await self._send_pulse()

    async def _send_pulse(self) -> None:
        await self.send(f'<i id="pulse" data-now="{time.time():.3f}" hidden></i>')

    async def _check(self) -> None:
        try:
            for topic in self.topics:
                if await topic.is_behind():
                    await topic.catch_up()
        except Exception:
            logger.warning("A socket could not catch up, and will try again", exc_info=True)
        self._checking = None
        await self._send_pulse()
