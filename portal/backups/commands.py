"""`thousand backup` and `thousand restore`."""

from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from portal.backups import archives, handover, moving, reloading, replacing
from portal.folder import Database, DataFolder, InUse
from portal.serving import cluster, first_use


def back_up(target: Path | None) -> int:
    if target and target.exists() and not target.is_dir():
        raise CommandError(f"{target} exists already. Choose another name.")
    folder = DataFolder(settings.DATA_DIR)
    try:
        _find_portal(folder)
        print(f"Backed up to {archives.save(folder, 'thousand', target)}")
    except archives.ERRORS as error:
        raise CommandError(f"Cannot back up to {target or folder.backups}. {archives.why(error)}") from error
    return 0


def restore(path: Path) -> int:
    folder = DataFolder(settings.DATA_DIR)
    with replacing.failure_explained():
        if settings.DATABASE_URL:
            _restore_postgres(path, folder)
        else:
            _restore_embedded(path, folder)
    print(f"Restored from {path}")
    print("Games in play that are rated, staked or in a tournament are called off: their cards may be known.")
    return 0


def _find_portal(folder: DataFolder) -> None:
    if settings.DATABASE_URL:
        cluster.reach_postgres().close()
        first_use.require_database()
        return
    folder.check()
    if folder.inspect() is Database.ABSENT:
        raise CommandError(f"There is no portal in {folder.path}. Name its data folder with --data.")


def _restore_postgres(path: Path, folder: DataFolder) -> None:
    cluster.do_without_pool()
    with archives.opened(path, scratch=folder.path) as backup:
        if not backup.is_dump:
            print(f"Copied {moving.to_postgres(backup)} rows to PostgreSQL.")
        elif reloading.reload(folder, backup):
            print(f"What was there before is kept in {folder.backups}")


def _restore_embedded(path: Path, folder: DataFolder) -> None:
    had_data = folder.database.exists()
    try:
        with folder.held(patience=0):
            handover.clear(folder)
            replacing.replace(folder, path)
    except InUse:
        # A bad file is no reason to interrupt anybody's game.
        with archives.opened(path, scratch=folder.path) as backup:
            replacing.check_fits(backup)
            print("The portal is running, and will restart from the backup.", flush=True)
        handover.offer(folder, path)
    if had_data:
        print(f"What was there before is kept in {folder.backups}")
