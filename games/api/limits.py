"""The API's limits. Playing flat out meets none of them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from accounts.limits import Limit, LimitExceeded
from games.tables.services.seating import MAX_LIVE_TABLES

MAX_BODY_BYTES = 16 * 1024

# For each account, whichever of its tokens it uses. `open_table` has a limit of its own.
CALLS = Limit("api-calls", count=2000, seconds=10)
REFUSALS = Limit("api-refusals", count=300, seconds=60)
# For each address. A good token is never held to it, because a whole club may share one.
FAILED_LOGINS = Limit("api-failed-logins", count=60, seconds=60)
# One for every table at which a person may sit, and a few to watch.
MAX_WAITS = MAX_LIVE_TABLES + 10

# Counted in the process that holds the requests, so a crash leaves no count behind.
_waits: Counter[int] = Counter()


@contextmanager
def waiting(user_id: int) -> Iterator[None]:
    """Hold one of the account's places for a long poll, or raise LimitExceeded."""
    if _waits[user_id] >= MAX_WAITS:
        raise LimitExceeded(retry_after=1)
    _waits[user_id] += 1
    try:
        yield
    finally:
        _waits[user_id] -= 1
        if not _waits[user_id]:
            del _waits[user_id]
