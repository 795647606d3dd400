"""The working copy on which one command is carried out."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from django.db import models
from django.utils.translation import gettext as _

from .errors import NotSeated
from .events import TableEvent
from .state import SeatState, TableState
from .timing import Now


class LogKind(models.TextChoices):
    DEAL = "deal"
    MOVE = "move"
    END = "end"


class Entry(NamedTuple):
    """A line for the table's log."""

    seq: int
    kind: LogKind
    text: str
    is_stand_in: bool
    at: datetime


class Draft:
    def __init__(self, table: TableState, now: Now) -> None:
        self.table, self.now = table, now
        self.entries: list[Entry] = []
        self.events: list[TableEvent] = []

    def set(self, **fields: Any) -> None:
        self.table = self.table._replace(**fields)

    def set_seat(self, number: int, **fields: Any) -> None:
        seats = self.table.seats
        self.set(seats=(*seats[:number], seats[number]._replace(**fields), *seats[number + 1 :]))

    def log(self, kind: LogKind, text: str = "", *, is_stand_in: bool = False) -> None:
        self.set(seq=self.table.seq + 1, waiting_since=self.now.wall)
        self.entries.append(Entry(self.table.seq, kind, text, is_stand_in, self.now.wall))

    def emit(self, event: Callable[..., TableEvent], **details: object) -> None:
        self.events.append(event(self.table, **details))

    def own_seat(self, user_id: int | None) -> SeatState:
        if seat := self.table.seat_of(user_id):
            return seat
        raise NotSeated(_("You are not seated at this table."))
