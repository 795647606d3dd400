"""`thousand backup` and `thousand restore`."""

import shutil
import sqlite3
import tempfile
import time
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from portal import locks
from portal.backups import archives, moving

DATABASE: Path = settings.DATA_DIR / archives.DATABASE
KEY: Path = settings.DATA_DIR / archives.KEY
BACKUPS: Path = settings.DATA_DIR / "backups"
# An embedded portal holds this lock for as long as it runs.
SERVING: Path = settings.DATA_DIR / "serving.lock"
# A running portal that finds this file restarts from it, and removes it once it listens again.
PENDING: Path = settings.DATA_DIR / "restore.zip"
RESTART_SECONDS = 120


def back_up(target: Path | None) -> int:
    if settings.DATABASE_URL:
        raise CommandError("This portal's data is in PostgreSQL. Back it up with pg_dump.")
    if not DATABASE.exists():
        raise CommandError(f"There is no portal in {settings.DATA_DIR}. Name its data folder with --data.")
    if target and target.exists() and not target.is_dir():
        raise CommandError(f"{target} exists already. Choose another name.")
    try:
        print(f"Backed up to {save('thousand', target)}")
    except (OSError, sqlite3.DatabaseError) as error:
        raise CommandError(f"Cannot back up to {target or BACKUPS}: {error}") from error
    return 0


def save(label: str, target: Path | None = None) -> Path:
    if target is None:
        target = BACKUPS
        target.mkdir(mode=0o700, exist_ok=True)
    if target.is_dir():
        target /= _dated(label, "zip")
    archives.write(target, database=DATABASE, key=settings.SECRET_KEY)
    return target


def restore(path: Path) -> int:
    known = set(MigrationLoader(None).graph.nodes)
    with archives.opened(path, scratch=settings.DATA_DIR) as backup:
        if backup.migrations - known:
            raise CommandError(f"{path} is from a newer version of Thousand. Upgrade first.")
        if not settings.DATABASE_URL:
            _restore_embedded(path, backup)
        elif known - backup.migrations:
            raise CommandError(f"{path} is from an older version. Serve it once, and back it up again.")
        else:
            print(f"Copied {moving.to_postgres(backup)} rows to PostgreSQL.")
    print(f"Restored from {path}")
    return 0


def restore_pending() -> bool:
    """For a portal that is starting, and holds SERVING. False if no backup was waiting."""
    if not PENDING.exists():
        return False
    with archives.opened(PENDING, scratch=settings.DATA_DIR) as backup:
        _put_in_place(backup)
    return True


def _restore_embedded(path: Path, backup: archives.Contents) -> None:
    had_data = DATABASE.exists()
    try:
        with locks.locked(SERVING, patience=0):
            PENDING.unlink(missing_ok=True)
            _put_in_place(backup)
    except locks.Taken:
        _hand_to_running_portal(path)
    if had_data:
        print(f"What was there before is kept in {BACKUPS}")
        print("A game that has ended since the backup resumes with known cards. Void it if it counts.")


def _hand_to_running_portal(path: Path) -> None:
    # Only a restart makes a portal forget its key, its caches and what it has told each socket.
    print("The portal is running, and will restart from the backup.", flush=True)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        Path(shutil.copy(path, scratch)).replace(PENDING)
    try:
        deadline = time.monotonic() + RESTART_SECONDS
        while PENDING.exists():
            if time.monotonic() > deadline:
                raise CommandError("The portal did not come back. See its log, stop it, and restore again.")
            time.sleep(0.1)
    finally:
        PENDING.unlink(missing_ok=True)


def _put_in_place(backup: archives.Contents) -> None:
    if DATABASE.exists():
        try:
            save("before-restore")
        except sqlite3.DatabaseError:  # too damaged to copy, which may be the reason for restoring
            aside = BACKUPS / _dated("damaged", "sqlite3")
            for file in settings.DATA_DIR.glob(f"{DATABASE.name}*"):
                file.replace(aside.with_suffix(file.suffix))
    archives.copy_database(backup.database, DATABASE)
    draft = KEY.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(backup.key)
    draft.replace(KEY)


def _dated(label: str, extension: str) -> str:
    return f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.{extension}"
