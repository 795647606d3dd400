"""The API's limits. Playing flat out meets none of them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from asgiref.sync import sync_to_async

from core.limits import Limit
from core.slots import Slots
from games.tables.services.seating import MAX_LIVE_TABLES

MAX_BODY_BYTES = 16 * 1024

# For each account, whichever of its tokens it uses. `open_table` has a limit of its own.
CALLS = Limit("api-calls", count=2000, seconds=10)
REFUSALS = Limit("api-refusals", count=300, seconds=60)
# For each address. A good token is never held to it, because a whole club may share one.
FAILED_LOGINS = Limit("api-failed-logins", count=60, seconds=60)
# One for every table at which a person may sit, and a few to watch.
WAITS = Slots("api-waits", count=MAX_LIVE_TABLES + 10)


@asynccontextmanager
async def waiting(user_id: int) -> AsyncIterator[None]:
    """Hold one of the account's places for a long poll, or raise LimitExceeded."""
    slot = await sync_to_async(WAITS.take, thread_sensitive=False)(user_id)
    try:
        yield
    finally:
        await sync_to_async(slot.release, thread_sensitive=False)()
