"""Accounts may be made in a data folder that has never been served."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from portal import backups, locks


def make_database() -> None:
    """Upgrading one that exists is left to `thousand serve`, which backs it up first."""
    if settings.DATABASE_URL or connection.introspection.table_names():
        return
    try:
        with locks.locked(backups.SERVING, patience=0):
            call_command("migrate", interactive=False, verbosity=0)
    except locks.Taken as error:
        raise CommandError("The portal is still starting. Try again in a few seconds.") from error
