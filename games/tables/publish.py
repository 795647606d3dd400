"""Telling sockets about a committed change."""

import secrets
from typing import Protocol, cast

from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers

from accounts.alerts import account_group
from games.tables.chat import Said
from games.tables.models import ChatLine, Table
from games.tables.state import TableState

LOBBY = "lobby"
SWEEPS = "sweeps"


class PostingLayer(Protocol):
    """What both of the portal's channel layers add to Channels'."""

    def post(self, group: str, message: dict[str, object]) -> None:
        """Send to a group from any thread, without waiting for the sockets' loop."""


def table_group(table_id: str) -> str:
    return f"table.{table_id}"


def send(group: str, **message: object) -> None:
    cast(PostingLayer, channel_layers[DEFAULT_CHANNEL_LAYER]).post(group, message)


def table_changed(state: TableState) -> None:
    send(table_group(state.id), type="table.changed", state=state.dumps())


def lobby_changed() -> None:
    send(LOBBY, type="lobby.changed", change=secrets.token_hex(8))


def line_said(line: ChatLine) -> None:
    send(table_group(line.table_id), type="line.said", line=list(Said.of(line)))


def match_made(table: Table) -> None:
    for seat in table.people:
        send(account_group(seat.user_id or 0), type="match.made", table_id=table.id)
