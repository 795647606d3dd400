"""The lobby's list of tables."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import parse_qsl

from django.template.loader import render_to_string
from django.utils import translation

from games.lobby.forms import FilterForm
from games.tables.models import Status
from games.tables.models.listings import Listing

MOST_WAITING = 30
MOST_PLAYING = 15


@dataclass(frozen=True, eq=False)
class Board:
    """The newest tables that pass the filters. It is the same for every reader."""

    is_filtered: bool
    waiting: list[Listing]
    playing: list[Listing]

    @classmethod
    def of(cls, filters: FilterForm) -> Board:
        tables = filters.tables().with_roster().order_by("-created_at")
        waiting = list(map(Listing.of, tables.with_open_seat()[:MOST_WAITING]))
        playing = list(map(Listing.of, tables.filter(status=Status.PLAYING)[:MOST_PLAYING]))
        return cls(any(filters.cleaned_data.values()), waiting, playing)

    def tables_of(self, user_id: int | None) -> frozenset[str]:
        return frozenset(each.table.id for each in self.waiting + self.playing if each.table.seat_of(user_id))


def rendered_board(query: str, user_id: int | None, language: str, change: str) -> str:
    """`change` names the event that is being answered, so that its readers share one reading."""
    board = _read(query, change)
    return _render(board, board.tables_of(user_id), language)


@lru_cache(maxsize=32)
def _read(query: str, change: str) -> Board:
    return Board.of(FilterForm(dict(parse_qsl(query))))


@lru_cache(maxsize=64)
def _render(board: Board, own: frozenset[str], language: str) -> str:
    with translation.override(language):
        return render_to_string("lobby/lobby.html#board", {"board": board, "own": own})
