"""A backup's format: a zip file with the SQLite database and the secret key."""

import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from core import full_disk
from portal import files
from portal.folder import DataFolder

DATABASE = "thousand.sqlite3"
KEY = "secret-key"


class Contents(NamedTuple):
    database: Path
    key: str
    is_older: bool


def save(folder: DataFolder, label: str, target: Path | None = None) -> Path:
    """Back a folder up into a new file, or under a dated name in a folder, by default its own backups/."""
    if target is None:
        target = folder.backups
        target.mkdir(mode=0o700, exist_ok=True)
        files.sync_names(folder.path)
    if target.is_dir():
        target /= dated(label, "zip")
    write(target, database=folder.database, key=settings.SECRET_KEY)
    return target


def write(path: Path, *, database: Path, key: str) -> None:
    """The file appears whole or not at all, and only its owner may read it."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".thousand-") as scratch:
        copy, draft = Path(scratch, DATABASE), Path(scratch, "draft")
        copy_database(database, copy)
        draft.touch(mode=0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(copy, DATABASE)
            archive.writestr(KEY, key)
        files.move(draft, path)


@contextmanager
def opened(path: Path, *, scratch: Path) -> Iterator[Contents]:
    """Unpack a backup under `scratch`, and check that it is whole and that this version can read it."""
    with tempfile.TemporaryDirectory(dir=scratch, prefix=".thousand-") as folder:
        try:
            with ZipFile(path) as archive:
                database, key = Path(archive.extract(DATABASE, folder)), archive.read(KEY).decode()
            applied = _checked_migrations(database)
        except (OSError, BadZipFile, KeyError, UnicodeError, zlib.error, sqlite3.DatabaseError) as error:
            if full_disk.is_cause_of(error):
                raise
            if isinstance(error, OSError):
                raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
            raise CommandError(f"{path} is damaged, or was not made by thousand backup: {error}") from error
        known = set(MigrationLoader(None).graph.nodes)
        if applied - known:
            raise CommandError(f"{path} is from a newer version of Thousand. Upgrade first.")
        yield Contents(database, key, is_older=applied != known)


def dated(label: str, extension: str) -> str:
    return f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.{extension}"


def why(error: Exception) -> str:
    return full_disk.FOR_HOSTS if full_disk.is_cause_of(error) else f"The system said: {error}"


def copy_database(source: Path, target: Path) -> None:
    """Copies one moment of the source, however busy it is, in one transaction of the target."""
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        writer.execute("PRAGMA synchronous=FULL")
        reader.backup(writer)


def _checked_migrations(database: Path) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(database)) as connection:
        [verdict] = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
        return set(connection.execute("SELECT app, name FROM django_migrations"))
