"""Who may hold a socket open: it takes one of their slots, and lasts no longer than their session."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from asgiref.sync import sync_to_async
from channels import DEFAULT_CHANNEL_LAYER
from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.layers import channel_layers
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.alerts import Alert
from accounts.models import SiteSettings, User
from accounts.site import MEMBERS_ONLY
from core.limits import VisitorLimit, subscriber_of
from core.realtime.loops import PerLoop
from core.slots import PERIOD_SECONDS, Slot, Slots

# One for every table at which a person may sit, and a few to watch.
SOCKETS_OF_ACCOUNT = Slots("sockets", count=60)
SOCKETS_OF_ADDRESS = Slots("sockets", count=400)
NEW_SOCKETS = VisitorLimit("new-sockets", by_account=600, by_address=2400, seconds=60)
INSPECTION_SECONDS = PERIOD_SECONDS * 3 / 4
BATCH = 200

logger = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class Ticket:
    """What a socket was let in on."""

    address: str
    user_id: int | None = None
    session_key: str = ""
    password_hash: str = ""
    is_member: bool = False
    ban_notice: str = ""
    channel: str = ""
    slot: Slot | None = None

    @classmethod
    async def of(cls, scope: Any) -> Ticket:
        # Middleware around the whole socket would keep the user in memory, and see every message.
        authenticate: Any = AuthMiddlewareStack(cls._of_authenticated)
        ticket: Ticket = await authenticate(scope, None, None)
        return ticket

    @classmethod
    async def _of_authenticated(cls, scope: Any, receive: object, send: object) -> Ticket:
        user, address = scope["user"], subscriber_of((scope.get("client") or [""])[0])
        is_member = user.is_authenticated and not user.is_guest
        if not is_member and (await database_sync_to_async(SiteSettings.objects.current)()).is_private:
            return cls(address, ban_notice=str(MEMBERS_ONLY))
        if not user.is_authenticated:
            return cls(address)
        ban_notice = user.ban_notice if user.is_banned else ""
        return cls(address, user.pk, scope["session"].session_key, user.password, is_member, ban_notice)

    async def take_slot(self, channel: str) -> None:
        """Raises LimitExceeded."""
        self.channel = channel
        await sync_to_async(self._take_slot, thread_sensitive=False)()
        _inspectors.get().tickets.add(self)

    async def give_up_slot(self) -> None:
        if inspector := _inspectors.existing():
            inspector.forget(self)
        if slot := self.slot:
            self.slot = None
            await sync_to_async(slot.release, thread_sensitive=False)()

    async def fault(self) -> str:
        return await database_sync_to_async(self._fault)()

    def _fault(self) -> str:
        if not lapsed([self]):
            return ""
        if not self.is_member and SiteSettings.objects.current().is_private:
            return str(MEMBERS_ONLY)
        banned = User.objects.banned().filter(pk=self.user_id or 0).first()
        return banned.ban_notice if banned else _("You have logged out, or logged in anew.")

    def _take_slot(self) -> None:
        NEW_SOCKETS.spend(self.user_id, self.address)
        slots = SOCKETS_OF_ACCOUNT if self.user_id else SOCKETS_OF_ADDRESS
        self.slot = slots.take(self.user_id or self.address)


def lapsed(tickets: Collection[Ticket]) -> list[Ticket]:
    """Those that a private portal shuts out, and those whose login no longer holds."""
    is_private = SiteSettings.objects.current().is_private
    shut_out = [ticket for ticket in tickets if is_private and not ticket.is_member]
    return shut_out + _logged_out([each for each in tickets if each.user_id and each not in shut_out])


def _logged_out(personal: Collection[Ticket]) -> list[Ticket]:
    """Those whose session is gone, or whose account is closed, banned or has a new password."""
    sessions = Session.objects.filter(pk__in=[each.session_key for each in personal])
    keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    users = User.objects.filter(pk__in=[each.user_id for each in personal], is_active=True)
    logins = set(users.exclude(banned_until__gt=timezone.now()).values_list("pk", "password"))
    return [t for t in personal if t.session_key not in keys or (t.user_id, t.password_hash) not in logins]


class Inspector:
    """Goes round a process's sockets: it renews their slots, and makes up for any alert that was lost."""

    def __init__(self) -> None:
        self.tickets: set[Ticket] = set()
        self._rounds = asyncio.create_task(self._go_round())

    def forget(self, ticket: Ticket) -> None:
        self.tickets.discard(ticket)
        if not self.tickets:
            self._rounds.cancel()
            _inspectors.drop()

    async def _go_round(self) -> None:
        while True:
            await asyncio.sleep(INSPECTION_SECONDS)
            tickets = list(self.tickets)
            await sync_to_async(_renew_slots, thread_sensitive=False)(tickets)
            try:
                for start in range(0, len(tickets), BATCH):
                    await _inspect(tickets[start : start + BATCH])
            except Exception as error:
                logger.warning("Sockets could not be inspected, and will be next time: %s", error)


_inspectors = PerLoop(Inspector)


def _renew_slots(tickets: list[Ticket]) -> None:
    for ticket in tickets:
        if slot := ticket.slot:
            slot.renew()


async def _inspect(tickets: list[Ticket]) -> None:
    for ticket in await database_sync_to_async(lapsed)(tickets):
        await channel_layers[DEFAULT_CHANNEL_LAYER].send(ticket.channel, {"type": Alert.SESSION_ENDED.value})
