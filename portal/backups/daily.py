"""The backup that nobody has to ask for."""

import logging
import shutil
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from portal import files
from portal.backups import archives, shelf
from portal.folder import DataFolder

INTERVAL = timedelta(days=1)
# What a backup leaves free even at its peak, so that games go on.
RESERVE_BYTES = 200 * 2**20
# An attempt may be costly, and what made it fail is seldom gone at once.
RESTING, RESPITE = "backups-are-resting", timedelta(minutes=10)
ABANDONED_SECONDS = 60 * 60
FAILURE = ".last-failure"

logger = logging.getLogger(__name__)


def back_up_if_due(folder: DataFolder) -> None:
    now = timezone.now()
    # One from the future was made under a wrong clock, and must not put the others off.
    is_fresh = any(now - INTERVAL < each.made_at <= now for each in _automatic(folder))
    if is_fresh or cache.get(RESTING):
        return
    _remove_abandoned_drafts(folder)
    if not _make_room(folder):
        if cache.add("backups-lack-room", True, timeout=60 * 60):
            logger.error("There is no room for a backup in %s. Free some space on its disk.", folder.backups)
        return
    try:
        archives.save(folder, shelf.AUTOMATIC, is_checked=True)
    except (CommandError, *archives.ERRORS) as error:
        logger.error("The daily backup failed: %s", error)
        cache.set(RESTING, True, RESPITE.total_seconds())
        with suppress(OSError):
            (folder.backups / FAILURE).write_text(str(error), "utf-8")
        return
    (folder.backups / FAILURE).unlink(missing_ok=True)
    for backup in shelf.spare(shelf.backups_in(folder)):
        files.remove(backup.path)


def last_failure(folder: DataFolder) -> str:
    """Kept in a file, since the database may be what is wrong."""
    with suppress(OSError):
        return (folder.backups / FAILURE).read_text("utf-8")
    return ""


def lacking_bytes(folder: DataFolder) -> int:
    """At its peak a backup is on the disk twice: packed, and as a database."""
    free = shutil.disk_usage(folder.backups if folder.backups.is_dir() else folder.path).free
    return max(0, 2 * _database_bytes(folder) + RESERVE_BYTES - free)


def _automatic(folder: DataFolder) -> list[shelf.Backup]:
    return [each for each in shelf.backups_in(folder) if each.is_automatic]


def _make_room(folder: DataFolder) -> bool:
    """The oldest automatic backups give way, but never the newest, and none unless that is enough."""
    lacking, older = lacking_bytes(folder), _automatic(folder)[1:]
    if lacking > sum(each.size for each in older):
        return False
    while lacking > 0:
        oldest = older.pop()
        logger.warning("%s is deleted, to make room for a new backup.", oldest.path)
        files.remove(oldest.path)
        lacking -= oldest.size
    return True


def _database_bytes(folder: DataFolder) -> int:
    if settings.DATABASE_URL:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_database_size(current_database())")
            return int(cursor.fetchone()[0])
    parts = [folder.database, Path(f"{folder.database}-wal")]
    return sum(part.stat().st_size for part in parts if part.exists())


def _remove_abandoned_drafts(folder: DataFolder) -> None:
    """A process that is killed in the middle of a backup leaves one."""
    for draft in folder.backups.glob(f"{archives.SCRATCH}*"):
        with suppress(FileNotFoundError):
            touched = max(each.stat().st_mtime for each in [draft, *draft.rglob("*")])
            if time.time() - touched > ABANDONED_SECONDS:
                shutil.rmtree(draft, ignore_errors=True)
