"""Who is here, and at which page. It lives in the cache alone, and lapses by itself after a crash."""

import hashlib
import time
from collections.abc import Collection
from datetime import timedelta

from django.core.cache import cache

ONLINE_FOR = timedelta(minutes=2)
REMEMBERED_FOR = timedelta(hours=1)
# A page in sight says so about every 25 seconds: see static/js/connection.js.
RENEWAL_SECONDS = 10
LOOKING_SECONDS = 40
ANY_PAGE = ""


def note_seen(user_id: int) -> None:
    cache.set(_seen(user_id), time.time(), REMEMBERED_FOR.total_seconds())


def seen_within(period: timedelta, user_ids: Collection[int]) -> set[int]:
    times, since = cache.get_many([*map(_seen, user_ids)]), time.time() - period.total_seconds()
    return {user_id for user_id in user_ids if times.get(_seen(user_id), 0) > since}


def online_among(user_ids: Collection[int]) -> set[int]:
    return seen_within(ONLINE_FOR, user_ids)


def look(user_id: int, path: str, *, tab: str) -> None:
    note_seen(user_id)
    for page in (path, ANY_PAGE):
        cache.set(_looking(user_id, page), tab, LOOKING_SECONDS)


def look_away(user_id: int, path: str, *, tab: str) -> None:
    """The tab that they have turned to may have spoken first, and its word stands."""
    for page in (path, ANY_PAGE):
        if cache.get(_looking(user_id, page)) == tab:
            cache.delete(_looking(user_id, page))


def is_looking(user_id: int, path: str = ANY_PAGE) -> bool:
    """Whether they have the page in sight."""
    return cache.get(_looking(user_id, path)) is not None


def _seen(user_id: int) -> str:
    return f"seen:{user_id}"


def _looking(user_id: int, path: str) -> str:
    # A page names its own path, and caches are particular about their keys.
    return f"looking:{user_id}:{hashlib.sha256(path.encode()).hexdigest()}"
