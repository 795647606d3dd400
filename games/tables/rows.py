"""The four statements of a move, as fixed SQL.

The ORM takes several times longer to compose such a statement than the database takes to run it, and
that was a third of a move's cost. Columns and conversions still come from the models.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

M = TypeVar("M", bound=models.Model)


class Query(NamedTuple):
    sql: str
    names: list[str]
    # The attribute, its column, and what converts its value on the way from the database.
    conversions: list[tuple[str, Any, Callable[..., object]]]


class Write(NamedTuple):
    sql: str
    fields: Sequence[models.Field[Any, Any]]


def select(model: type[M], clauses: str, key: str, **extra: str) -> list[M]:
    """Instances from `SELECT … FROM table t` and these clauses. `extra` names further columns."""
    connection, query = connections[DEFAULT_DB_ALIAS], _query(model, clauses, **extra)
    with connection.cursor() as cursor:
        cursor.execute(query.sql, [key])
        found = [dict(zip(query.names, row, strict=True)) for row in cursor.fetchall()]
    for values in found:
        for name, column, convert in query.conversions:
            if values[name] is not None:
                values[name] = convert(values[name], column, connection)
    return [_instance(model, values) for values in found]


def insert(model: type[models.Model], **values: object) -> None:
    _write(_insert(model, *values), values)


def update(instance: models.Model, before: dict[str, Any]) -> None:
    """Write the fields that differ from `before`, a copy of the instance's `vars`."""
    now = vars(instance)
    _write(_update(type(instance), *[name for name, old in before.items() if now[name] != old]), now)


def _instance(model: type[M], values: dict[str, object]) -> M:
    """Made as unpickling makes one. The constructor takes longer than the query."""
    instance, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    vars(instance).update(values, _state=state)
    return instance


def _write(write: Write, values: dict[str, Any]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    parameters = [field.get_db_prep_save(values[field.attname], connection) for field in write.fields]
    with connection.cursor() as cursor:
        cursor.execute(write.sql, parameters)


@cache
def _query(model: type[models.Model], clauses: str, **extra: str) -> Query:
    connection, fields = connections[DEFAULT_DB_ALIAS], model._meta.concrete_fields
    columns = {field.attname: f't."{field.column}"' for field in fields} | extra
    conversions = [
        (field.attname, field.cached_col, convert)
        for field in fields
        for convert in connection.ops.get_db_converters(field.cached_col)
        + field.get_db_converters(connection)
    ]
    sql = f"SELECT {', '.join(columns.values())} FROM {model._meta.db_table} t {clauses}"
    return Query(sql, list(columns), conversions)


@cache
def _insert(model: type[models.Model], *names: str) -> Write:
    fields = _fields(model, names)
    columns, places = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return Write(f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({places})", fields)


@cache
def _update(model: type[models.Model], *names: str) -> Write:
    fields, key = _fields(model, names), model._meta.pk
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    return Write(f"UPDATE {model._meta.db_table} SET {assignments} WHERE {key.column} = %s", [*fields, key])


def _fields(model: type[models.Model], names: Sequence[str]) -> list[models.Field[Any, Any]]:
    return [field for field in model._meta.concrete_fields if field.attname in names]
