"""Seeing whether a request changed anything, and undoing it if so."""

from contextlib import contextmanager

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import connection, transaction

from accounts.models import User


def contents():
    """Every row, but for logins and guests: a stranger becomes one by trying to play."""
    found = {}
    with connection.cursor() as cursor:
        for model in set(apps.get_models(include_auto_created=True)) - {Session}:
            condition = "WHERE NOT is_guest OR NOT is_active" if model is User else ""
            columns = [
                f'"{each.column}"' for each in model._meta.concrete_fields if each.name != "last_login"
            ]
            cursor.execute(f"SELECT {', '.join(columns)} FROM {model._meta.db_table} {condition}")
            found[model] = sorted(map(repr, cursor.fetchall()))
    return found


def writes():
    """A number that grows with every row that is written, or None if the database does not count them."""
    return getattr(connection.connection, "total_changes", None)


@contextmanager
def undone():
    """With the limits out of the way."""
    cache.clear()
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
