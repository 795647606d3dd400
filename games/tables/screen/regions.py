"""What regions are made from, and how they are rendered."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import ClassVar, NamedTuple

from django.template import Context, Engine, Template

from games.engine import Outcome, View
from games.tables.players import Player
from games.tables.state import TableState

# Clockwise from the reader, who sits at the bottom.
SIDES = {2: ("south", "north"), 3: ("south", "west", "east"), 4: ("south", "west", "north", "east")}


class Reader(NamedTuple):
    user_id: int | None
    origin: str


@dataclass(frozen=True, slots=True)
class Scene:
    """All that one reader may know about a table. `table` comes without its snapshot."""

    table: TableState
    reader: Reader
    seat: int | None
    view: View | None
    outcome: Outcome | None
    scores: tuple[int, ...]

    @classmethod
    def of(cls, state: TableState, reader: Reader) -> Scene:
        game = state.game
        return cls(
            table=state._replace(snapshot=""),
            reader=reader,
            seat=state.seat_of(reader.user_id),
            view=state.view_for(reader.user_id),
            outcome=game.sheet[-1] if game and game.sheet else None,
            scores=game.scores if game else (0,) * len(state.seats),
        )

    @property
    def live(self) -> View | None:
        """The view, for as long as the game goes on."""
        return self.view if self.table.is_playing else None

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(seat.player for seat in self.table.seats)

    def player(self, seat: int) -> Player:
        return self.table.seats[seat].player

    def side(self, seat: int) -> str:
        size = len(self.table.seats)
        return SIDES[size][(seat - (self.seat or 0)) % size]


@dataclass(frozen=True)
class Region:
    """Holds no translated text, which only its properties and its partial produce."""

    partial: ClassVar[str]
    template: ClassVar[str] = "tables/table.html"


@lru_cache(maxsize=8192)
def render(region: Region, language: str) -> str:
    """`language` must be the active one."""
    context = Context({region.partial: region, "LANGUAGE_CODE": language}, use_l10n=False)
    return " ".join(_partial(region.template, region.partial).render(context).split())


@cache
def _partial(template: str, name: str) -> Template:
    return Engine.get_default().get_template(f"{template}#{name}")
