"""Putting a dump in the place of a scaled-out portal's data: all of it, or nothing."""

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from portal.backups import aftermath, archives, dumps
from portal.folder import DataFolder
from portal.models import SharedKey
from portal.serving import cluster

# But for this connection, and those that hold or await the migration lock.
OTHERS = """
    SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND backend_type = 'client backend'
    AND pid <> pg_backend_pid() AND pid NOT IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory')
"""


def reload(folder: DataFolder, backup: archives.Contents) -> bool:
    """Says whether there was anything to replace, which is then kept in the folder's backups."""
    with cluster.migration_lock():
        if _is_in_use():
            raise CommandError("The database is in use. Stop all the portal's processes, and restore again.")
        tables = connection.introspection.table_names()
        if tables and SharedKey._meta.db_table not in tables:
            raise CommandError("The database in DATABASE_URL holds something else. Name an empty one.")
        if tables:
            archives.save(folder, "before-restore")
        # The dump drops only what it has itself, and a later version may have added tables.
        drops = [f"DROP TABLE {connection.ops.quote_name(name)} CASCADE" for name in tables]
        dumps.load(backup.database, first=[*drops, aftermath.MAKE_MARK])
        if not settings.SECRET_KEY_IS_GIVEN:
            SharedKey.objects.update_or_create(pk=1, defaults={"value": backup.key})
    return bool(tables)


def _is_in_use() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(OTHERS)
        return cursor.fetchone() is not None
