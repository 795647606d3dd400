"""The topic of every page of somebody who is logged in: their notifications, and their presence."""

import secrets
import time
from contextlib import suppress

from asgiref.sync import sync_to_async
from channels.db import database_sync_to_async
from django.db import Error
from django.template.loader import render_to_string

from accounts.friends import presence
from accounts.models import Notification
from accounts.notifications.services import mark_read
from accounts.notifications.strip import Shown
from accounts.notifications.wording import sentence
from core.realtime.partials import PartialTopic
from core.realtime.topics import Message

# Every page has this topic, so it makes up for a lost message less often than the others do.
CATCH_UP_SECONDS = 60
OPEN_A_SEAT = (Notification.Kind.DECLINED, Notification.Kind.UNSEATED)


class PersonTopic(PartialTopic):
    """It is about the path of its page, and hears through its reader's own group."""

    shown = ""
    here: tuple[int, ...] = ()
    rendered_at = 0.0
    # When the page last said that it is in sight, or None if it is not.
    looked_at: float | None = None
    may_have_unread = True

    async def open(self) -> bool:
        """A page whose login has ended has nothing to hear, but its other topics go on."""
        self.tab = secrets.token_hex(8)
        return True

    async def catch_up(self) -> None:
        if self.page.user_id:
            self.may_have_unread = True
            self.show_soon()

    async def is_behind(self) -> bool:
        return time.monotonic() - self.rendered_at > CATCH_UP_SECONDS

    async def notifications_changed(self, message: Message) -> None:
        await self.catch_up()

    def render(self) -> str:
        """The page answers a push by saying whether it is in sight, so a call to this page makes one too."""
        shown = Shown.at(self.about, self.page.user_id or 0)
        self.changes_at, self.rendered_at = shown.changes_at, time.monotonic()
        is_news = shown.version != self.shown or not set(shown.here) <= set(self.here)
        self.shown, self.here = shown.version, shown.here
        return render_to_string("notifications/shown.html", {"shown": shown}) if is_news else ""

    async def heard(self, *, is_in_sight: bool) -> None:
        """Only the page's own word marks anything read: an open socket may lead to a phone that is asleep."""
        if not (user_id := self.page.user_id) or not (is_in_sight or self.looked_at):
            return
        if not is_in_sight:
            await self._look_away()
        elif not self.looked_at or time.monotonic() - self.looked_at > presence.RENEWAL_SECONDS:
            self.looked_at = time.monotonic()
            await sync_to_async(presence.look, thread_sensitive=False)(user_id, self.about, tab=self.tab)
        if self.may_have_unread and self.about.isprintable():
            self.may_have_unread = False
            with suppress(Error):  # the next catching up tries again
                if news := await database_sync_to_async(self._read_here)(user_id):
                    await self.page.tell(news)

    def _read_here(self, user_id: int) -> str:
        """Gives what the page itself does not show: an open seat does not say why it is open."""
        here = Notification.objects.filter(user=user_id, path=self.about)
        unshown = list(here.calling().filter(kind__in=OPEN_A_SEAT, facts={}).newest_first())
        mark_read(here)
        return " ".join(map(sentence, unshown))

    async def close(self) -> None:
        await super().close()
        await self._look_away()

    async def _look_away(self) -> None:
        if self.page.user_id and self.looked_at:
            self.looked_at = None
            look_away = sync_to_async(presence.look_away, thread_sensitive=False)
            await look_away(self.page.user_id, self.about, tab=self.tab)
