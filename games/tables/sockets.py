"""What every page's socket does: check the origin, limit and read messages, and answer the heartbeat."""

import asyncio
import json
import logging
import time
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.limits import LimitExceeded
from games.tables import publish
from games.tables.errors import Refused

MAX_MESSAGE_LENGTH = 4096
MESSAGES_PER_SECOND = 5
MESSAGE_BURST = 40
# A layer may drop a message, so a quiet socket asks the database this often.
CATCH_UP_SECONDS = 10
POLICY_VIOLATION = 4008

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

    async def handle(self, message: dict[str, Any]) -> None:
        raise Refused(_("The server could not read that message."))

    async def connect(self) -> None:
        headers = {name.decode("latin1"): value.decode("latin1") for name, value in self.scope["headers"]}
        self.query = dict(parse_qsl(self.scope["query_string"].decode("latin1")))
        asked = self.query.get("language", "")
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.origin = headers.get("origin", "")
        self.user_id: int | None = getattr(self.scope["user"], "pk", None)
        self.allowance = Allowance()
        # The language belongs to this socket's task alone.
        translation.activate(self.language)
        if not (is_own_origin(self.origin, headers.get("host", "")) and await self.open()):
            await self.close()
            return
        await self.accept()
        publish.use_this_loop()
        self.checked_at = time.monotonic()
        # Joining first leaves no gap in which a change could be missed.
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.catch_up()

    async def disconnect(self, code: int) -> None:
        if self._checking:
            self._checking.cancel()
        if self.group:
            await self.channel_layer.group_discard(self.group, self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The parent hops to the database thread for every message, to close old connections. Each of
        # our database calls does that for itself.
        await getattr(self, get_handler_name(message))(message)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        left = self.allowance.spend()
        if left < -MESSAGE_BURST:
            await self.close(POLICY_VIOLATION)
            return
        try:
            if left < 0:
                raise Refused(_("Too many messages at once. Wait a moment."))
            message = read_message(text_data)
            await (self._answer_ping() if message.get("action") == "ping" else self.handle(message))
        except Refused as refusal:
            await self.tell(str(refusal))
        except LimitExceeded as limit:
            text = ngettext("Too fast. Wait %d second.", "Too fast. Wait %d seconds.", limit.retry_after)
            await self.tell(text % limit.retry_after)

    async def tell(self, notice: str) -> None:
        await self.send(render_to_string("connection.html#notice", {"notice": notice}))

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
            await self.channel_layer.group_add(self.group, self.channel_name)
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
