"""A table's state from its rows and back, as fixed SQL.

The ORM takes several times longer to compose a move's four statements than the database takes to run them,
and that was a third of a move's cost. The columns come from the models.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from accounts.models import User
from games.tables.domain.draft import Entry
from games.tables.domain.state import SeatState, TableState
from games.tables.domain.timing import Now
from games.tables.models import Health, LogEntry, Seat, Table
from games.tables.models.health import READINGS, now_with

# SQLite has no types of its own for these. Every other value comes from both databases as it is wanted.
FROM_SQLITE: dict[str, Callable[[Any], object]] = {
    "BooleanField": bool,
    "DateTimeField": lambda at: datetime.replace(at, tzinfo=UTC),
    "DurationField": lambda microseconds: timedelta(microseconds=microseconds),
}


class Select:
    def __init__(self, fields: Sequence[tuple[str, type[models.Model], str]], clauses: str) -> None:
        """Each of `fields` is its table's alias in `clauses`, its model and its name."""
        found = [(alias, _field(model, name)) for alias, model, name in fields]
        columns = ", ".join(f'{alias}."{field.column}"' for alias, field in found)
        self.sql = f"SELECT {columns} FROM {clauses}"
        kinds = enumerate(field.get_internal_type() for _alias, field in found)
        self.conversions = [(place, FROM_SQLITE[kind]) for place, kind in kinds if kind in FROM_SQLITE]

    def rows(self, database: Database, key: str, suffix: str = "") -> list[list[Any]]:
        with database.cursor() as cursor:
            cursor.execute(self.sql + suffix, [key])
            rows = list(map(list, cursor.fetchall()))
        for place, convert in self.conversions if database.vendor == "sqlite" else ():
            for row in rows:
                if row[place] is not None:
                    row[place] = convert(row[place])
        return rows


def _field(model: type[models.Model], name: str) -> Any:
    return model._meta.get_field(name)


TABLE = Select(
    [*(("h", Health, name) for name in READINGS), *(("t", Table, name) for name in TableState._fields[1:])],
    "tables_table t LEFT JOIN tables_health h ON h.id = 1 WHERE t.id = %s",
)
SEATS = Select(
    [
        ("s", Seat, "id"),
        ("s", Seat, "index"),
        ("u", User, "username"),
        *(("s", Seat, name) for name in SeatState._fields[3:]),
    ],
    "tables_seat s LEFT JOIN accounts_user u ON u.id = COALESCE(s.user_id, s.invitee_id) "
    'WHERE s.table_id = %s ORDER BY s."index"',
)


def lock(table_id: str) -> tuple[TableState, Now]:
    """Hold a table until the transaction ends, and read it with the time."""
    database = connections[DEFAULT_DB_ALIAS]
    # SQLite has no row locks, and needs none: its transactions take turns.
    for row in TABLE.rows(database, table_id, "" if database.vendor == "sqlite" else " FOR UPDATE OF t"):
        found = SEATS.rows(database, table_id)
        seats = tuple([SeatState(pk, number, name or "", *rest) for pk, number, name, *rest in found])
        return TableState(seats, *row[len(READINGS) :]), now_with(*row[: len(READINGS)])
    raise Table.DoesNotExist(table_id)


# Downtime that the table has yet to be given back changes it too.
UNCHANGED = (
    "revision = %s AND NOT EXISTS (SELECT 1 FROM tables_health h WHERE h.downtime > tables_table.downtime)"
)
# On PostgreSQL, the other moves of the commit must not wait for whoever holds this table.
UNLOCKED = "id = (SELECT id FROM tables_table WHERE id = %s FOR NO KEY UPDATE SKIP LOCKED)"


def write(
    before: TableState, after: TableState, entries: Sequence[Entry], *, unless_changed: bool = False
) -> bool:
    """Update the columns that differ, and append to the log. False if the table was no longer as `before`."""
    database = connections[DEFAULT_DB_ALIAS]
    changes = _changes(before, after, but_for="seats")
    if "convention_values" in changes:
        changes["convention_values"] = json.loads(after.convention_values)
    where = "id = %s"
    if unless_changed:
        where = f"{where if database.vendor == 'sqlite' else UNLOCKED} AND {UNCHANGED}"
    with database.cursor() as cursor:
        values = [*_prepared(database, Table, changes), after.id, *[before.revision] * unless_changed]
        cursor.execute(_update(Table, where, *changes), values)
        if not cursor.rowcount:
            return False
        for entry in entries:
            line = {"table_id": after.id, **entry._asdict()}
            cursor.execute(_insert(LogEntry, *line), _prepared(database, LogEntry, line))
        for old, new in zip(before.seats, after.seats, strict=True):
            if old is not new and (changes := _changes(old, new, but_for="username")):
                cursor.execute(
                    _update(Seat, "id = %s", *changes), [*_prepared(database, Seat, changes), new.id]
                )
    return True


def _changes(old: SeatState | TableState, new: SeatState | TableState, *, but_for: str) -> dict[str, Any]:
    values = zip(new._fields, old, new, strict=True)
    return {name: value for name, was, value in values if value != was and name != but_for}


def _prepared(database: Database, model: type[models.Model], values: Mapping[str, object]) -> list[Any]:
    return [
        value if type(value) in (int, str) else _field(model, name).get_db_prep_save(value, database)
        for name, value in values.items()
    ]


@cache
def _insert(model: type[models.Model], *names: str) -> str:
    columns = ", ".join(f'"{_field(model, name).column}"' for name in names)
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(names))})"


@cache
def _update(model: type[models.Model], where: str, *names: str) -> str:
    assignments = ", ".join(f'"{_field(model, name).column}" = %s' for name in names)
    return f"UPDATE {model._meta.db_table} SET {assignments} WHERE {where}"
