"""The four statements of a move, as fixed SQL.

The ORM takes several times longer to compose such a statement than the database takes to run it, and
that was a third of a move's cost. Columns and conversions still come from the models.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

M = TypeVar("M", bound=models.Model)


def select(model: type[M], clauses: str, key: str, **extra: str) -> Iterator[M]:
    """Instances from `SELECT … FROM table t` and these clauses. `extra` names further columns."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields, columns = _columns(model)
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT {', '.join([columns, *extra.values()])} FROM {model._meta.db_table} t {clauses}", [key]
        )
        rows = cursor.fetchall()
    conversions = [
        (index, column, convert)
        for index, column in _converted(model)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]
    for row in map(list, rows):
        for index, column, convert in conversions:
            row[index] = convert(row[index], column, connection)
        instance = model.from_db(DEFAULT_DB_ALIAS, fields, row[: len(fields)])
        vars(instance).update(zip(extra, row[len(fields) :], strict=True))
        yield instance


def insert(instance: models.Model) -> None:
    fields = instance._meta.concrete_fields
    names, places = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    _write(f"INSERT INTO {instance._meta.db_table} ({names}) VALUES ({places})", instance, fields)


def update(instance: models.Model, before: dict[str, Any]) -> None:
    """Write the fields that differ from `before`, a copy of the instance's `vars`."""
    meta, now = instance._meta, vars(instance)
    changed = [field for field in meta.concrete_fields if now[field.attname] != before[field.attname]]
    assignments = ", ".join(f'"{field.column}" = %s' for field in changed)
    _write(
        f"UPDATE {meta.db_table} SET {assignments} WHERE {meta.pk.column} = %s", instance, [*changed, meta.pk]
    )


def _write(sql: str, instance: models.Model, fields: Sequence[models.Field[Any, Any]]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(
            sql, [field.get_db_prep_save(getattr(instance, field.attname), connection) for field in fields]
        )


@cache
def _columns(model: type[models.Model]) -> tuple[list[str], str]:
    fields = model._meta.concrete_fields
    return [field.attname for field in fields], ", ".join(f't."{field.column}"' for field in fields)


@cache
def _converted(model: type[models.Model]) -> list[tuple[int, Any]]:
    """The columns that need converting on their way from the database, with their positions."""
    connection = connections[DEFAULT_DB_ALIAS]
    columns = [field.cached_col for field in model._meta.concrete_fields]
    return [
        (index, column)
        for index, column in enumerate(columns)
        if connection.ops.get_db_converters(column) or column.get_db_converters(connection)
    ]
