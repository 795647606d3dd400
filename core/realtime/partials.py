"""Topics that are one partial, which is rendered afresh for each reader."""

import asyncio
import logging
import time
from collections import defaultdict
from datetime import datetime

from channels.db import database_sync_to_async
from django.utils import timezone

from core.realtime.loops import PerLoop
from core.realtime.topics import Topic

GATHERING_SECONDS = 0.3

logger = logging.getLogger(__name__)

_turns: PerLoop[dict[type, asyncio.Lock]] = PerLoop(lambda: defaultdict(asyncio.Lock))


class PartialTopic(Topic):
    """A process's readers of one kind take turns, and it rests after each for as long as that one took.

    Whatever changes while a reader waits is in their one push. So a crowd is told later, and less often,
    and no move waits for more than one rendering.
    """

    # When time alone will next change the partial. `render` sets it.
    changes_at: datetime | None = None
    _is_waiting = False
    _showing: asyncio.Task[None] | None = None
    _alarm: asyncio.TimerHandle | None = None

    def render(self) -> str:
        """The partial, or nothing if the page has it already. It runs in the database's thread."""
        raise NotImplementedError

    async def catch_up(self) -> None:
        self.show_soon()

    def show_soon(self) -> None:
        self._is_waiting = True
        self._showing = self._showing or asyncio.create_task(self._keep_showing())

    async def _keep_showing(self) -> None:
        turn = _turns.get()[type(self)]
        try:
            while self._is_waiting:
                await asyncio.sleep(GATHERING_SECONDS)
                async with turn:
                    self._is_waiting, began = False, time.monotonic()
                    if html := await database_sync_to_async(self.render)():
                        await self.page.send(html)
                    self._set_alarm()
                    await asyncio.sleep(min(time.monotonic() - began, GATHERING_SECONDS))
        except Exception:
            logger.warning("A page could not be brought up to date, and will ask again", exc_info=True)
        self._showing = None

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if self.changes_at:
            delay = (self.changes_at - timezone.now()).total_seconds()
            self._alarm = asyncio.get_running_loop().call_later(delay, self.show_soon)

    async def close(self) -> None:
        for pending in (self._showing, self._alarm):
            if pending:
                pending.cancel()
