"""Restoring a running portal. Only a restart makes it forget its key, its caches and what it told sockets.

The command leaves the backup in the data folder. The portal restarts, restores, and removes the file once it
listens again. If it cannot restore, it also leaves its reason, and goes on with the data that it had.
"""

import logging
import os
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from django.core.management import CommandError

from portal import files
from portal.backups import archives, replacing
from portal.folder import DataFolder

PENDING = "restore.zip"
FAILED = "restore.failed"
RESTART_SECONDS = 120

logger = logging.getLogger(__name__)


def offer(folder: DataFolder, path: Path) -> None:
    """Returns, or raises the portal's reason, once it is serving again."""
    pending, failed = folder.path / PENDING, folder.path / FAILED
    try:
        failed.unlink(missing_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.path, prefix=archives.SCRATCH) as scratch:
            files.move(Path(shutil.copyfile(path, Path(scratch, PENDING))), pending)
        deadline = time.monotonic() + RESTART_SECONDS
        while is_waiting(folder):
            if time.monotonic() > deadline:
                raise CommandError("The portal did not come back. See its log, stop it, and restore again.")
            time.sleep(0.1)
        if failed.exists():
            raise CommandError(failed.read_text("utf-8") or "Nothing was restored. See the portal's log.")
    finally:
        clear(folder)
        failed.unlink(missing_ok=True)


def is_waiting(folder: DataFolder) -> bool:
    return (folder.path / PENDING).exists()


def take(folder: DataFolder) -> bool:
    """For a portal that is starting, and finds a backup waiting. False if it could not be put in place."""
    pending = folder.path / PENDING
    try:
        with replacing.failure_explained():
            replacing.replace(folder, pending)
    except CommandError as error:
        logger.error("%s", error)
        # The backup's room may be all that the disk has.
        os.truncate(pending, 0)
        with suppress(OSError):
            (folder.path / FAILED).write_text(str(error), "utf-8")
        return False
    return True


def clear(folder: DataFolder) -> None:
    """For good: a backup that came back after a power cut would undo all that was played since."""
    files.remove(folder.path / PENDING)
