"""Keeps a process's quiet sockets alive and level, in rounds.

A live page that has been sent nothing for a while gets a beat, so it need not ask. A layer may drop a
message, so some beats first have the topics compare themselves with the database, all of one kind at once.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol

from core.realtime.loops import PerLoop
from core.realtime.topics import Topic

ROUND_SECONDS = 1
# static/js/connection.js waits a little longer.
QUIET_SECONDS = 4
CATCH_UP_SECONDS = 10

logger = logging.getLogger(__name__)


class Kept(Protocol):
    topics: tuple[Topic, ...]
    is_live: bool
    sent_at: float
    checked_at: float

    async def beat(self, behind: Sequence[Topic] = ()) -> None:
        """It must not wait for the topics to catch up."""


class Keeper:
    def __init__(self) -> None:
        self.pages: set[Kept] = set()
        self.asking: set[Kept] = set()
        # By the round in which each will have been quiet for long, unless it is sent something first.
        self.waiting: defaultdict[int, list[Kept]] = defaultdict(list)
        self.round = 0
        self.rounds = asyncio.create_task(self._keep_on())

    def look_again(self, page: Kept, *, after: float) -> None:
        self.waiting[self.round + 1 + int(after / ROUND_SECONDS)].append(page)

    async def _keep_on(self) -> None:
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            await self._go_round()

    async def _go_round(self) -> None:
        now, due, self.asking = time.monotonic(), self.asking, set()
        self.round += 1
        for page in self.pages.intersection(self.waiting.pop(self.round, ())):
            left = page.sent_at + QUIET_SECONDS - now
            if left <= 0 and page.is_live:
                due.add(page)
            self.look_again(page, after=left if left > 0 else max(0, QUIET_SECONDS - ROUND_SECONDS))
        kinds: defaultdict[type[Topic], list[Topic]] = defaultdict(list)
        for page in filter(_is_owed_a_check, due):
            page.checked_at = now
            for topic in page.topics:
                kinds[type(topic)].append(topic)
        try:
            behind = {topic for kind, topics in kinds.items() for topic in await kind.behind(topics)}
        except Exception:
            logger.warning("Sockets could not be checked, and will be next time", exc_info=True)
            behind = set()
        for page in due & self.pages:
            try:
                await page.beat([topic for topic in page.topics if topic in behind] if behind else ())
            except Exception:
                logger.warning("A socket could not be sent its beat", exc_info=True)


_keepers = PerLoop(Keeper)


def keep(page: Kept) -> None:
    keeper = _keepers.get()
    keeper.pages.add(page)
    keeper.look_again(page, after=0)


def forget(page: Kept) -> None:
    if keeper := _keepers.existing():
        keeper.pages.discard(page)
        if not keeper.pages:
            _keepers.drop().rounds.cancel()


async def answer_ping(page: Kept) -> None:
    if _is_owed_a_check(page):
        _keepers.get().asking.add(page)
    else:
        await page.beat()


def _is_owed_a_check(page: Kept) -> bool:
    return time.monotonic() - page.checked_at > CATCH_UP_SECONDS
