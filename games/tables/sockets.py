"""What every page's socket does: admit its reader, limit and read messages, and answer the heartbeat."""

import asyncio
import json
import logging
import time
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from asgiref.sync import sync_to_async
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.alerts import account_group
from accounts.limits import LimitExceeded, VisitorLimit
from accounts.models import User
from games.tables import publish
from games.tables.admission import Ticket
from games.tables.errors import Refused

MAX_MESSAGE_LENGTH = 4096
MESSAGES_PER_SECOND = 5
MESSAGE_BURST = 40
# Across all of a person's sockets. Heartbeats and accepted moves are free, and never touch the cache.
MESSAGES = VisitorLimit("messages", by_account=300, by_address=1200, seconds=60)
# A layer may drop a message, so a quiet socket asks the database this often.
CATCH_UP_SECONDS = 10
POLICY_VIOLATION = 4008
DISMISSED = 4003

logger = logging.getLogger(__name__)


class Allowance:
    """A token bucket. It goes below zero for a sender who ignores refusals."""

    def __init__(self) -> None:
        self.left = float(MESSAGE_BURST)
        self.counted_at = time.monotonic()

    def spend(self) -> float:
        now = time.monotonic()
        self.left = min(MESSAGE_BURST, self.left + (now - self.counted_at) * MESSAGES_PER_SECOND) - 1
        self.counted_at = now
        return self.left

    def refund(self) -> None:
        self.left += 1


class PageConsumer(AsyncWebsocketConsumer):
    """Keeps one page up to date with the group that it listens to."""

    group = ""
    is_dismissed = False
    ticket: Ticket
    _checking: asyncio.Task[None] | None = None

    async def open(self) -> bool:
        """Set `group`, and say whether this reader may listen."""
        raise NotImplementedError

    async def catch_up(self) -> None:
        """Bring the page level with the database."""
        raise NotImplementedError

    async def is_behind(self) -> bool:
        """Whether `catch_up` may find something. Override this if there is a cheaper way to know."""
        return True

    async def handle(self, message: dict[str, Any]) -> bool:
        """Act on a message, or raise Refused. Gives True if it is free of the limits on messages."""
        raise Refused(_("The server could not read that message."))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.ticket = Ticket.of(scope)
        try:
            await super().__call__(scope, receive, send)
        finally:
            # Not in `disconnect`, which an error would skip.
            await self.ticket.give_up_place()

    async def connect(self) -> None:
        headers = {name.decode("latin1"): value.decode("latin1") for name, value in self.scope["headers"]}
        self.query = dict(parse_qsl(self.scope["query_string"].decode("latin1")))
        asked = self.query.get("language", "")
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.origin = headers.get("origin", "")
        self.user_id = self.ticket.user_id
        self.allowance = Allowance()
        # The language belongs to this socket's task alone.
        translation.activate(self.language)
        if not is_own_origin(self.origin, headers.get("host", "")):
            await self.close()
        elif refusal := await self._refusal():
            # A page cannot tell a refused handshake from a lost connection.
            await self.accept()
            await self.dismiss(refusal)
        elif await self.open():
            await self._begin()
        else:
            await self.ticket.give_up_place()
            await self.close()

    async def _refusal(self) -> str:
        user: object = self.scope["user"]
        if isinstance(user, User) and user.is_banned:
            return user.ban_notice
        try:
            await self.ticket.take_place(self.channel_name)
        except LimitExceeded:
            return _("Too many pages of the portal are open. Close some, and try again in a minute.")
        return ""

    async def _begin(self) -> None:
        await self.accept()
        publish.use_this_loop()
        self.checked_at = time.monotonic()
        # Joining first leaves no gap in which a change could be missed.
        await self._join_groups()
        await self.catch_up()

    @property
    def own_groups(self) -> list[str]:
        return [name for name in (self.group, self.user_id and account_group(self.user_id)) if name]

    async def _join_groups(self) -> None:
        for group in self.own_groups:
            await self.channel_layer.group_add(group, self.channel_name)

    async def disconnect(self, code: int) -> None:
        if self._checking:
            self._checking.cancel()
        for group in self.own_groups:
            await self.channel_layer.group_discard(group, self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        if self.is_dismissed and message["type"] != "websocket.disconnect":
            return
        # The parent hops to the database thread for every message, to close old connections. Each of
        # our database calls does that for itself.
        await getattr(self, get_handler_name(message))(message)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        left = self.allowance.spend()
        if left < -MESSAGE_BURST:
            await self.close(POLICY_VIOLATION)
            return
        if left < 0:
            await self.tell(_("Too many messages at once. Wait a moment."))
        elif await self._answer(text_data):
            return
        try:
            await sync_to_async(MESSAGES.spend, thread_sensitive=False)(self.user_id, self.ticket.address)
        except LimitExceeded:
            await self.dismiss(_("Too many messages have come from you. Try again in a minute."))

    async def _answer(self, text: str | None) -> bool:
        try:
            message = read_message(text)
            if message.get("action") != "ping":
                return await self.handle(message)
            await self._answer_ping()
            return True
        except Refused as refusal:
            await self.tell(str(refusal))
        except LimitExceeded as limit:
            wait = ngettext("Too fast. Wait %d second.", "Too fast. Wait %d seconds.", limit.retry_after)
            await self.tell(wait % limit.retry_after)
        return False

    async def tell(self, notice: str) -> None:
        await self.send(render_to_string("connection.html#notice", {"notice": notice}))

    async def dismiss(self, reason: str) -> None:
        """Close for good: the page shows the reason, and does not reconnect."""
        self.is_dismissed = True
        await self.send(render_to_string("connection.html#farewell", {"farewell": reason}).strip())
        await self.close(DISMISSED)

    # The alerts of `accounts.alerts`.

    async def session_ended(self, event: object) -> None:
        if fault := await self.ticket.fault():
            await self.dismiss(fault)

    account_closed = session_ended

    async def account_muted(self, event: object) -> None:
        """It matters only to a page with a chat."""

    async def blocks_changed(self, event: object) -> None:
        """It matters only to a page with a chat."""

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
            # Joining again renews a membership that the layer would let lapse.
            await self._join_groups()
            if await self.is_behind():
                await self.catch_up()
        except Exception:
            logger.warning("A socket could not catch up, and will try again", exc_info=True)
        self._checking = None
        await self._send_pulse()


def is_own_origin(origin: str, host: str) -> bool:
    """Whether one of our own pages opened the socket. Another port of the same machine is a stranger."""
    try:
        same = urlsplit(origin).netloc.lower() == host.lower()
    except ValueError:
        return False
    domain, _port = split_domain_port(host)
    return same and bool(domain) and validate_host(domain, settings.ALLOWED_HOSTS)


def read_message(text: str | None) -> dict[str, Any]:
    if text and len(text) > MAX_MESSAGE_LENGTH:
        raise Refused(_("That message is over %(limit)d characters.") % {"limit": MAX_MESSAGE_LENGTH})
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refused(_("The server could not read that message."))
    return message
