"""What is done once after a restore, before anything is served.

A restore leaves a mark in the restored database itself, which goes in the transaction that acts on it. The
mark is a bare table and no model, so that a database of any version can take it.
"""

import logging

from django.db import connection, transaction
from django.db.models.expressions import RawSQL

from games.tables import services
from portal.models import Placement

MARK = "portal_restored"
MAKE_MARK = f"CREATE TABLE IF NOT EXISTS {MARK} (unused integer)"
# A row's table, and the transaction that wrote it. Loading a dump changes them; a vacuum does not.
PLACE = RawSQL("tableoid::text || '/' || xmin::text", [])

logger = logging.getLogger(__name__)


def mark() -> None:
    with connection.cursor() as cursor:
        cursor.execute(MAKE_MARK)


@transaction.atomic
def settle() -> None:
    """For a process that is starting, has migrated, and still keeps the others out."""
    if connection.vendor == "postgresql" and _has_moved():
        mark()
    if MARK in connection.introspection.table_names():
        with connection.cursor() as cursor:
            cursor.execute(f"DROP TABLE {MARK}")
        logger.warning("The database was restored, so the games in play that count are called off.")
        services.after_restore()


def _has_moved() -> bool:
    """Whether these rows have come out of a dump since the last start. Notes where they are now."""
    has_moved = Placement.objects.exclude(place=PLACE).exists()
    # The first write makes the row this transaction's, so that the second can read which one that is.
    Placement(pk=1).save()
    Placement.objects.update(place=PLACE)
    return has_moved
