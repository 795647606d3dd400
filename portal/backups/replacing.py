"""Putting a backup in the place of an embedded portal's data: all of it, or nothing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import CommandError

from core import full_disk
from portal import files
from portal.backups import aftermath, archives
from portal.folder import Database, DataFolder


@contextmanager
def failure_explained() -> Iterator[None]:
    try:
        yield
    except archives.ERRORS as error:
        raise CommandError(f"Nothing was restored, and nothing has changed. {archives.why(error)}") from error


def check_fits(backup: archives.Contents) -> None:
    if backup.is_dump:
        raise CommandError("This is a backup of PostgreSQL. Set DATABASE_URL and REDIS_URL to restore it.")


def replace(folder: DataFolder, path: Path) -> None:
    """For whoever holds the folder. Once the database has changed, no step needs room on the disk."""
    with archives.opened(path, scratch=folder.path) as backup:
        check_fits(backup)
        with closing(sqlite3.connect(backup.database)) as copy:
            # With no write-ahead log, the one file is the whole database.
            copy.execute("PRAGMA journal_mode=DELETE")
            copy.execute(aftermath.MAKE_MARK)
        key = backup.database.with_name(archives.KEY)
        files.write_private(key, backup.key)
        if folder.inspect() is Database.PRESENT:
            _overwrite(folder, backup.database)
        else:
            files.sync(backup.database)
            _set_aside(folder)
            files.move(backup.database, folder.database)
        files.move(key, folder.key)
    folder.note_use()


def _overwrite(folder: DataFolder, database: Path) -> None:
    """In one transaction. A rename would pull the file from under any command that has it open."""
    before = archives.save(folder, "before-restore")
    try:
        archives.copy_database(database, folder.database)
    except sqlite3.DatabaseError as error:
        if full_disk.is_cause_of(error):
            before.unlink()
        raise


def _set_aside(folder: DataFolder) -> None:
    """What SQLite cannot read may still be worth something, and its log must not meet the new database."""
    aside = folder.backups / archives.dated("damaged", "sqlite3")
    for file in (Path(f"{folder.database}{ending}") for ending in ("", "-wal", "-shm", "-journal")):
        if file.exists():
            folder.backups.mkdir(mode=0o700, exist_ok=True)
            files.move(file, aside.with_suffix(file.suffix))
