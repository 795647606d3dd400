"""Management commands in a data folder that has never been served."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from portal.folder import DataFolder, InUse


def require_database() -> None:
    """Making one would hide a mistyped folder: its empty books would balance."""
    if not connection.introspection.table_names():
        place = "DATABASE_URL" if settings.DATABASE_URL else f"{settings.DATA_DIR} (THOUSAND_DATA)"
        raise CommandError(f"There is no portal in {place}. Name another, or run thousand serve first.")


def make_database() -> None:
    """Upgrading one that exists is left to `thousand serve`, which backs it up first."""
    if settings.DATABASE_URL or connection.introspection.table_names():
        return
    try:
        with DataFolder(settings.DATA_DIR).held(patience=0):
            call_command("migrate", interactive=False, verbosity=0)
    except InUse as error:
        raise CommandError("The portal is still starting. Try again in a few seconds.") from error
