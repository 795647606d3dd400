"""The cache of a scaled-out portal, in which rate limits count."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from django.conf import settings
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

RETRY_SECONDS = 2

logger = logging.getLogger(__name__)


class Stores:
    """Redis while it answers, and this process's memory while it does not."""

    def __init__(self, url: str) -> None:
        self._redis = RedisCache(url, {"OPTIONS": settings.REDIS_TIMEOUTS})
        self._memory = LocMemCache(url, {"OPTIONS": {"MAX_ENTRIES": 100_000}})
        self._retry_at = 0.0

    def call(self, method: str, *args: object, **options: object) -> Any:
        if time.monotonic() >= self._retry_at:
            try:
                return getattr(self._redis, method)(*args, **options)
            except RedisError as error:
                logger.warning("Limits count in this process alone until Redis is back: %s", error)
                self._retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(self._memory, method)(*args, **options)


# Django makes a backend for every request, and each would otherwise connect to Redis afresh.
_stores_at = cache(Stores)


def _forwarded(method: str) -> Callable[..., Any]:
    return lambda self, *args, **options: self.stores.call(method, *args, **options)


class SharedCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.stores = _stores_at(url)

    add = _forwarded("add")
    get = _forwarded("get")
    get_many = _forwarded("get_many")
    set = _forwarded("set")
    incr = _forwarded("incr")
    touch = _forwarded("touch")
    delete = _forwarded("delete")
    clear = _forwarded("clear")
