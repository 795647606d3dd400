"""A page's one socket: it admits its reader, limits messages, answers pings, and serves its topics."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from typing import Any, Protocol
from urllib.parse import parse_qsl, urlsplit

from asgiref.sync import sync_to_async
from channels.consumer import get_handler_name
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core import full_disk
from core.errors import Refused
from core.limits import LimitExceeded
from core.realtime import groups, keepalive, rooms, throttle
from core.realtime.relay import RelayConsumer
from core.realtime.topics import Handled, Message, Topic

POLICY_VIOLATION = 4008
DISMISSED = 4003

logger = logging.getLogger(__name__)


class Ticket(Protocol):
    """Who a socket's reader is, and on what terms they are let in."""

    address: str
    user_id: int | None
    ban_notice: str

    async def take_slot(self, channel: str) -> None:
        """Raises LimitExceeded."""

    async def give_up_slot(self) -> None: ...

    async def fault(self) -> str:
        """Why the ticket no longer holds, if it does not."""


def is_own_origin(origin: str, host: str) -> bool:
    """Whether one of our own pages opened the socket. Another port of the same machine is a stranger."""
    try:
        same = urlsplit(origin).netloc.lower() == host.lower()
    except ValueError:
        return False
    domain, _port = split_domain_port(host)
    return same and bool(domain) and validate_host(domain, settings.ALLOWED_HOSTS)


class PageConsumer(RelayConsumer):
    """The address's query names the topics, each with what it is about: /ws/?table=ID&language=ru"""

    joined: tuple[str, ...] = ()
    topics: tuple[Topic, ...] = ()
    is_live = False
    _catching_up: asyncio.Task[None] | None = None

    def __init__(self, kinds: Mapping[str, type[Topic]], admit: Callable[[Any], Awaitable[Ticket]]) -> None:
        super().__init__()
        self.kinds, self.admit = kinds, admit

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        query = dict(parse_qsl(scope["query_string"].decode("latin1"), keep_blank_values=True))
        self.topics = tuple(kind(self, query[name]) for name, kind in self.kinds.items() if name in query)
        asked = query.get("language", "")
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        # The language belongs to this socket's tasks alone.
        translation.activate(self.language)
        self.ticket = await self.admit(scope)
        self.user_id = self.ticket.user_id
        self.allowance = throttle.Allowance()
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
            await self.ticket.give_up_slot()
            await self.close()

    async def _refusal(self) -> str:
        if self.ticket.ban_notice:
            return self.ticket.ban_notice
        try:
            await self.ticket.take_slot(self.channel_name)
        except LimitExceeded:
            return _("Too many pages of the portal are open. Close some, and try again in a minute.")
        return ""

    async def _begin(self) -> None:
        await self.accept()
        self.checked_at = self.sent_at = time.monotonic()
        # Joining first leaves no gap in which a change could be missed.
        own = [groups.person_group(self.user_id)] if self.user_id else []
        self.joined = tuple({*own, *(group for topic in self.topics for group in topic.groups)})
        for group in self.joined:
            await self.channel_layer.group_add(group, self.channel_name)
        for topic in self.topics:
            for group in topic.rooms:
                await rooms.enter(group, self)
            await topic.catch_up()
        keepalive.keep(self)

    async def deliver(self, message: Message) -> None:
        name = get_handler_name(message)
        for listener in (self, *self.topics):
            if handler := getattr(listener, name, None):
                await handler(message)

    async def _leave(self) -> None:
        keepalive.forget(self)
        if self._catching_up:
            self._catching_up.cancel()
        # Each step is taken whatever became of the one before, and those that may wait for Redis come last.
        async with AsyncExitStack() as steps:
            for group in self.joined:
                steps.push_async_callback(groups.leave, group, self.channel_name)
            for topic in self.topics:
                for group in topic.rooms:
                    steps.push_async_callback(rooms.leave, group, self)
            for topic in self.topics:
                steps.push_async_callback(topic.close)
            await self.ticket.give_up_slot()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        left = self.allowance.spend()
        if left < -throttle.MESSAGE_BURST:
            await self.close(POLICY_VIOLATION)
            return
        if left < 0:
            await self.tell(_("Too many messages at once. Wait a moment."))
        elif await self._answer(text_data) is Handled.FREE:
            return
        spend = sync_to_async(throttle.MESSAGES.spend, thread_sensitive=False)
        try:
            await spend(self.user_id, self.ticket.address)
        except LimitExceeded:
            await self.dismiss(_("Too many messages have come from you. Try again in a minute."))

    async def _answer(self, text: str | None) -> Handled:
        try:
            message = throttle.read_message(text)
            if message.get("action") != "ping":
                return await self._hand_to_a_topic(message)
            for topic in self.topics:
                await topic.heard(is_in_sight=message.get("visible") is True)
            self.is_live = message.get("live") is True
            await keepalive.answer_ping(self)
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

    async def send(self, text_data: str) -> None:  # type: ignore[override]
        self.sent_at = time.monotonic()
        await self.base_send({"type": "websocket.send", "text": text_data})

    async def tell(self, notice: str) -> None:
        await self.send(render_to_string("connection.html#notice", {"notice": notice}))

    async def dismiss(self, reason: str) -> None:
        """Close for good: the page shows the reason, and does not reconnect."""
        await self.send(render_to_string("connection.html#farewell", {"farewell": reason}).strip())
        await self.close(DISMISSED)

    # What is sent to the person's group when their login may have ended.

    async def session_ended(self, event: object) -> None:
        if fault := await self.ticket.fault():
            await self.dismiss(fault)

    account_closed = session_ended

    async def beat(self, behind: Sequence[Topic] = ()) -> None:
        if behind:
            # The keeper calls this for all pages, in the language of none.
            context = self.context.copy()
            self._catching_up = self._catching_up or asyncio.create_task(
                self._catch_up(behind), context=context
            )
        elif not self.is_closing:
            await self.send(f'<i id="pong" data-now="{time.time():.3f}" hidden></i>')

    async def _catch_up(self, topics: Sequence[Topic]) -> None:
        try:
            for topic in topics:
                await topic.catch_up()
        except Exception:
            logger.warning("A socket could not catch up, and will try again", exc_info=True)
        self._catching_up = None
        await self.beat()
