"""What regions are made from."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from games.engine import Outcome, View
from games.tables.players import Player
from games.tables.state import TableState

# Clockwise from the reader, who sits at the bottom.
SIDES = {2: ("south", "north"), 3: ("south", "west", "east"), 4: ("south", "west", "north", "east")}


class Reader(NamedTuple):
    user_id: int | None
    origin: str


@dataclass(slots=True, kw_only=True)
class Scene:
    """All that one reader may know about a table. `table` comes without its snapshot."""

    table: TableState
    reader: Reader
    seat: int | None
    view: View | None
    outcome: Outcome | None
    scores: tuple[int, ...]

    # The view, for as long as the game goes on.
    live: View | None = field(init=False)
    # Who sits in each seat, and on which side of the reader's screen.
    players: tuple[Player, ...] = field(init=False)
    sides: tuple[str, ...] = field(init=False)

    def __post_init__(self) -> None:
        self.live = self.view if self.table.is_playing else None
        self.players = tuple([seat.player for seat in self.table.seats])
        sides, own = SIDES[len(self.players)], self.seat or 0
        self.sides = sides[-own:] + sides[:-own]

    @property
    def deals_scored(self) -> int:
        return self.view.standing.deal - (self.outcome is None) if self.view else 0

    @property
    def left_seat(self) -> int | None:
        """The seat that the reader once had."""
        return self.table.seat_left_by(self.reader.user_id) if self.seat is None else None

    @classmethod
    def of(cls, state: TableState, reader: Reader) -> Scene:
        game, seat = state.game, state.seat_of(reader.user_id)
        return cls(
            table=state._replace(snapshot=""),
            reader=reader,
            seat=seat,
            view=game.view(seat) if game else None,
            outcome=game.sheet[-1] if game and game.sheet else None,
            scores=game.scores if game else (0,) * len(state.seats),
        )
