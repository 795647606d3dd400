"""Moving a club from SQLite to PostgreSQL, row for row."""

from contextlib import closing
from typing import Any

from django.apps import apps
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model

from accounts.models import User
from core.full_disk import DiskFull
from portal.backups import aftermath, archives
from portal.models import SharedKey
from portal.serving import cluster

CLUB = "club"


def to_postgres(backup: archives.Contents) -> int:
    """All of it or none. Returns the number of rows."""
    if backup.is_older:
        raise CommandError("The backup is from an older version. Serve it once, and back it up again.")
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    options = {**connection.settings_dict, "NAME": backup.database, "OPTIONS": {}}
    connections[CLUB] = DatabaseWrapper(options, CLUB)
    with cluster.migration_lock(), closing(connections[CLUB]):
        call_command("migrate", interactive=False, verbosity=0)
        try:
            with transaction.atomic():
                _empty(models)
                aftermath.mark()
                rows = sum(map(_copy, models))
                _execute(connection.ops.sequence_reset_sql(no_style(), models))
                SharedKey.objects.update_or_create(pk=1, defaults={"value": backup.key})
        except DiskFull:
            raise
        except DatabaseError as error:
            raise CommandError(f"PostgreSQL refused a row, so nothing was copied: {error}") from error
    return rows


def _empty(models: list[type[Model]]) -> None:
    """Migrating makes presets, permissions and content types, whose ids need not be the club's."""
    if User.objects.exists():
        raise CommandError("The database in DATABASE_URL already has players. Name an empty one.")
    _execute(connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]))


def _copy(model: type[Model]) -> int:
    # Beneath the models, so that no time is stamped anew and the ledger's guards need no exception.
    # Foreign keys are checked at the commit, so the order of tables does not matter.
    fields: list[Any] = [field for field in model._meta.local_concrete_fields if not field.generated]
    rows = model._base_manager.using(CLUB).order_by().values_list(*(field.attname for field in fields))
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(quote(field.column) for field in fields)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows.iterator():
                copy.write_row([f.get_db_prep_save(v, connection) for f, v in zip(fields, row, strict=True)])
        return int(cursor.rowcount)


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
