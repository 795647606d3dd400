"""Telling a table's sockets and long polls about a committed change."""

from functools import lru_cache

from django.conf import settings
from pydantic import TypeAdapter

from core.events import after_commit
from core.realtime import groups
from games.tables.domain.events import LineSaid, TableChanged
from games.tables.domain.state import TableState

STATE = TypeAdapter(TableState)


def table_group(table_id: str) -> str:
    return f"table.{table_id}"


def send_state(table: TableState) -> None:
    state = table._replace(secret="")
    groups.send(
        table_group(table.id),
        type="table.changed",
        state=STATE.dump_json(state) if settings.REDIS_URL else state,
    )


def state_in(message: TableState | bytes) -> TableState:
    return _parsed(message) if isinstance(message, bytes) else message


@lru_cache(maxsize=256)
def _parsed(message: bytes) -> TableState:
    """All of a process's readers of a table share one."""
    return STATE.validate_json(message)


@after_commit
def table_changed(event: TableChanged) -> None:
    send_state(event.table)


@after_commit
def line_said(event: LineSaid) -> None:
    groups.send(table_group(event.table_id), type="line.said", line=list(event.line))
