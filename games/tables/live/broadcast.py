"""Telling a table's sockets and long polls about a committed change."""

from typing import Any, cast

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


def state_in(message: dict[str, Any]) -> TableState:
    """What came through Redis is parsed in place, since a room gives all its pages the one message."""
    if isinstance(message["state"], bytes):
        message["state"] = STATE.validate_json(message["state"])
    return cast(TableState, message["state"])


@after_commit
def table_changed(event: TableChanged) -> None:
    send_state(event.table)


@after_commit
def line_said(event: LineSaid) -> None:
    groups.send(table_group(event.table_id), type="line.said", line=list(event.line))
