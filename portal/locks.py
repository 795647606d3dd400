"""Locks on the data folder, which the system frees when their holder dies."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


class Taken(Exception):
    """Another process holds the lock."""


@contextmanager
def locked(path: Path, *, patience: float) -> Iterator[None]:
    # SQLite knows how to lock a file on every system, which the standard library does not.
    with closing(sqlite3.connect(path, timeout=patience)) as connection:
        try:
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Taken(path) from error
            raise
        yield
