"""Staging the meeting of two transactions that would deadlock if one held its locks for too long."""

import threading
import time

from django.db import connection, transaction

from tests.games.tables.tables import race

PATIENCE = 30


def meet_halfway(action, rows, first, second):
    """A rival locks the `first` of the rows, lets the action run into that lock, and then wants the `second`.

    Gives the result or exception of each.
    """
    holding = threading.Event()

    @transaction.atomic
    def rival():
        assert rows.select_for_update().filter(**first)
        holding.set()
        if connection.features.has_select_for_update:  # SQLite has one lock, and the two take turns
            _until_somebody_waits()
        assert rows.select_for_update().filter(**second)

    return race(lambda: holding.wait(PATIENCE) and action(), rival)


def _until_somebody_waits():
    deadline = time.monotonic() + PATIENCE
    with connection.cursor() as cursor:
        while time.monotonic() < deadline:
            cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
            if cursor.fetchone():
                return
            time.sleep(0.02)
    raise TimeoutError("The action never met the rival's lock.")
