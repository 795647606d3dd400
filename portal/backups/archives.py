"""A backup's format: a zip file with the SQLite database and the secret key."""

import os
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.management import CommandError

DATABASE = "thousand.sqlite3"
KEY = "secret-key"


class Contents(NamedTuple):
    database: Path
    key: str
    migrations: set[tuple[str, str]]


def write(path: Path, *, database: Path, key: str) -> None:
    """The file appears whole or not at all, and only its owner may read it."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".thousand-") as scratch:
        copy, draft = Path(scratch, DATABASE), Path(scratch, "draft")
        copy_database(database, copy)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                archive.write(copy, DATABASE)
                archive.writestr(KEY, key)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def opened(path: Path, *, scratch: Path) -> Iterator[Contents]:
    """Unpack a backup under `scratch`, and check that it is whole."""
    with tempfile.TemporaryDirectory(dir=scratch, prefix=".thousand-") as folder:
        try:
            with ZipFile(path) as archive:
                database, key = Path(archive.extract(DATABASE, folder)), archive.read(KEY).decode()
            contents = Contents(database, key, _checked_migrations(database))
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
        except (BadZipFile, KeyError, UnicodeError, zlib.error, sqlite3.DatabaseError) as error:
            raise CommandError(f"{path} is damaged, or was not made by thousand backup: {error}") from error
        yield contents


def copy_database(source: Path, target: Path) -> None:
    """Copies one moment of the source, however busy it is, in one transaction of the target."""
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)


def _checked_migrations(database: Path) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(database)) as connection:
        [verdict] = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
        return set(connection.execute("SELECT app, name FROM django_migrations"))
