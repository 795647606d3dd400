"""Telling sockets about a committed change."""

import asyncio
import logging
import secrets
from concurrent.futures import Future

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers

from games.tables.chat import Said
from games.tables.models import ChatLine
from games.tables.state import TableState

LOBBY = "lobby"
SWEEPS = "sweeps"

logger = logging.getLogger(__name__)
_loop: asyncio.AbstractEventLoop | None = None


def table_group(table_id: str) -> str:
    return f"table.{table_id}"


def use_this_loop() -> None:
    """Send from the running loop from now on, so that the database thread does not wait for the layer."""
    global _loop
    _loop = asyncio.get_running_loop()


def send(group: str, **message: object) -> None:
    group_send = channel_layers[DEFAULT_CHANNEL_LAYER].group_send
    if _loop and _loop.is_running():
        asyncio.run_coroutine_threadsafe(group_send(group, message), _loop).add_done_callback(_log_failure)
    else:
        async_to_sync(group_send)(group, message)


def _log_failure(sending: Future[None]) -> None:
    if not sending.cancelled() and (error := sending.exception()):
        logger.warning("A change could not be published: %r", error)


def table_changed(state: TableState) -> None:
    send(table_group(state.id), type="table.changed", state=state.dumps())


def lobby_changed() -> None:
    send(LOBBY, type="lobby.changed", change=secrets.token_hex(8))


def line_said(line: ChatLine) -> None:
    send(table_group(line.table_id), type="line.said", line=list(Said.of(line)))
