"""A backup's format: a zip file with the secret key, and the SQLite database or a dump of PostgreSQL."""

import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from core import full_disk
from portal import files
from portal.backups import dumps
from portal.folder import DataFolder
from portal.models import SharedKey

DATABASE = "thousand.sqlite3"
DUMP = "thousand.pgdump"
KEY = "secret-key"
STAMP = "%Y%m%d-%H%M%S-%f"
SCRATCH = ".thousand-"
ERRORS = (OSError, sqlite3.DatabaseError, full_disk.DiskFull)


class Contents(NamedTuple):
    database: Path
    key: str
    is_older: bool

    @property
    def is_dump(self) -> bool:
        return self.database.name == DUMP


def save(folder: DataFolder, label: str, target: Path | None = None, *, is_checked: bool = False) -> Path:
    """Back up into a new file, or under a dated name in a folder, by default the data folder's backups/."""
    if target is None:
        target = folder.backups
        target.mkdir(mode=0o700, exist_ok=True)
        files.sync_names(folder.path)
    if target.is_dir():
        target /= dated(label, "zip")
    write(
        target, database=None if settings.DATABASE_URL else folder.database, key=_key(), is_checked=is_checked
    )
    return target


def write(path: Path, *, database: Path | None, key: str, is_checked: bool = False) -> None:
    """The file appears whole or not at all, and only its owner may read it. No `database` is PostgreSQL."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=SCRATCH) as scratch:
        copy, draft = Path(scratch, DATABASE if database else DUMP), Path(scratch, "draft.zip")
        if database:
            copy_database(database, copy)
        else:
            dumps.dump(copy)
        draft.touch(mode=0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(copy, copy.name, ZIP_DEFLATED if database else ZIP_STORED)
            archive.writestr(KEY, key)
        if is_checked:
            copy.unlink()
            with opened(draft, scratch=Path(scratch)):
                pass
        files.move(draft, path)


@contextmanager
def opened(path: Path, *, scratch: Path) -> Iterator[Contents]:
    """Unpack a backup under `scratch`, and check that it is whole and that this version can read it."""
    with tempfile.TemporaryDirectory(dir=scratch, prefix=SCRATCH) as folder:
        try:
            with ZipFile(path) as archive:
                name = DUMP if DUMP in archive.namelist() else DATABASE
                database, key = Path(archive.extract(name, folder)), archive.read(KEY).decode()
            applied = dumps.checked_migrations(database) if name == DUMP else _checked_migrations(database)
        except (OSError, BadZipFile, KeyError, UnicodeError, zlib.error, sqlite3.DatabaseError) as error:
            if full_disk.is_cause_of(error):
                raise
            if isinstance(error, OSError) and error.strerror:
                raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
            raise CommandError(f"{path} is damaged, or was not made by thousand backup: {error}") from error
        known = set(MigrationLoader(None).graph.nodes)
        if applied - known:
            raise CommandError(f"{path} is from a newer version of Thousand. Upgrade first.")
        yield Contents(database, key, is_older=applied != known)


def dated(label: str, extension: str) -> str:
    return f"{label}-{timezone.now():{STAMP}}.{extension}"


def why(error: Exception) -> str:
    return full_disk.FOR_HOSTS if full_disk.is_cause_of(error) else f"The system said: {error}"


def copy_database(source: Path, target: Path) -> None:
    """Copies one moment of the source, however busy it is, in one transaction of the target."""
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        writer.execute("PRAGMA synchronous=FULL")
        reader.backup(writer)


def _key() -> str:
    """A command has not joined the cluster, and so has not been told the key that its processes share."""
    is_shared = settings.DATABASE_URL and not settings.SECRET_KEY_IS_GIVEN
    shared = SharedKey.objects.first() if is_shared else None
    return shared.value if shared else settings.SECRET_KEY


def _checked_migrations(database: Path) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(database)) as connection:
        [verdict] = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
        return set(connection.execute("SELECT app, name FROM django_migrations"))
