"""An embedded portal's data folder: its files, its lock, and whether its database is still there."""

import shlex
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import Enum, auto
from pathlib import Path

from django.core.management import CommandError
from filelock import FileLock, Timeout

DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


class InUse(Exception):
    """Another process has the folder."""


class Database(Enum):
    PRESENT = auto()
    ABSENT = auto()
    DAMAGED = auto()


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = path / "thousand.sqlite3"
        self.key = path / "secret-key"
        self.backups = path / "backups"
        self._used = path / "has-held-data"
        self._lock_of_1_0 = path / "serving.lock"

    @contextmanager
    def held(self, *, patience: float) -> Iterator[None]:
        """Have the folder to ourselves, as a portal does while it runs. A holder's death frees it."""
        try:
            lock = FileLock(self.path / "portal.lock").acquire(timeout=patience)
        except Timeout as error:
            raise InUse from error
        with lock:
            if self._is_held_by_1_0():
                raise InUse
            yield

    def inspect(self) -> Database:
        # Opening would make a missing file, and delete the write-ahead log of an empty one.
        if not _has_content(self.database):
            return Database.ABSENT
        try:
            with closing(sqlite3.connect(self.database, timeout=20)) as connection:
                found = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'")
                return Database.PRESENT if found.fetchone() else Database.ABSENT
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in DAMAGE:
                return Database.DAMAGED
            raise

    def check(self) -> None:
        """Call this before Django connects, for it would make a new database in the place of a lost one."""
        match self.inspect():
            case Database.DAMAGED:
                raise CommandError(f"{self.database} is damaged. {self._way_on()}")
            case Database.ABSENT if self._was_used():
                raise CommandError(
                    f"{self.path} has held a portal, but its database, {self.database.name}, is missing "
                    f"or empty. {self._way_on()}"
                )

    def note_use(self) -> None:
        if not self._used.exists() and self.inspect() is Database.PRESENT:
            self._used.touch()

    def _was_used(self) -> bool:
        """The key is no sign of it: the settings make one, whatever the command."""
        traces = [self._used, self._lock_of_1_0, self.path / "static" / ".collected"]
        return any(map(Path.exists, traces)) or any(self.backups.glob("*"))

    def _way_on(self) -> str:
        newest = max(self.backups.glob("*.zip"), key=lambda file: file.stat().st_mtime, default=None)
        command = ["thousand", "restore", str(newest or "FILE"), "--data", str(self.path)]
        return "\n".join(
            [
                "To go on, do one of these:",
                "  - put the database back, or set DATABASE_URL and REDIS_URL if it is in PostgreSQL;",
                f"  - restore a backup: {shlex.join(command)}",
                "  - begin a new portal: move this folder away, or name another with --data.",
            ]
        )

    def _is_held_by_1_0(self) -> bool:
        """That version's lock is an open transaction on an empty SQLite file."""
        if not self._lock_of_1_0.exists():
            return False
        with closing(sqlite3.connect(self._lock_of_1_0, timeout=0)) as connection:
            try:
                connection.execute("PRAGMA schema_version")
            except sqlite3.OperationalError as error:
                return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        return False


def _has_content(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0
