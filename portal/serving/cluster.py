"""Joining a scaled-out portal. Any number of processes may do it at once."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
import redis
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection, connections

from portal.backups import aftermath
from portal.models import SharedKey

# Any number would do, so long as every process asks PostgreSQL for the same one.
MIGRATION_LOCK = 1000

logger = logging.getLogger(__name__)


def join() -> None:
    """Reach both servers, bring the database up to date, agree on the secret key, and see to a restore."""
    reach_redis()
    with migration_lock():
        if not connection.introspection.table_names():
            print("The database in DATABASE_URL is empty, so a new portal begins in it.", flush=True)
        call_command("migrate", interactive=False, verbosity=0)
        if not settings.SECRET_KEY_IS_GIVEN:
            key, _created = SharedKey.objects.get_or_create(pk=1, defaults={"value": settings.SECRET_KEY})
            settings.SECRET_KEY = key.value
        aftermath.settle()
    _check_fsync()
    connections.close_all()


@contextmanager
def migration_lock() -> Iterator[None]:
    with reach_postgres() as session:
        session.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


def reach_postgres() -> psycopg.Connection[Any]:
    """Not from the pool, which would hide why it cannot connect, and would keep a lock afterwards."""
    try:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.OperationalError as error:
        reason = str(error).splitlines()[0]
        raise ImproperlyConfigured(f"Cannot use the PostgreSQL in DATABASE_URL: {reason}") from error


def do_without_pool() -> None:
    """For a process that forks, or must know which connections are its own. Call it before any query."""
    settings.DATABASES["default"]["OPTIONS"].pop("pool", None)


def _check_fsync() -> None:
    """Unlike `synchronous_commit`, this is beyond a client's reach."""
    with connection.cursor() as cursor:
        cursor.execute("SHOW fsync")
        if cursor.fetchone() == ("off",):
            logger.warning("PostgreSQL runs with fsync off, so a power cut can lose or damage its data.")


def reach_redis() -> None:
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise ImproperlyConfigured(f"Cannot use the Redis in REDIS_URL: {error}") from error
