"""What regions are made from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from games.engine import Card, Deal, Move, Outcome, View
from games.wording.players import Player

# Clockwise from the reader, who sits at the bottom.
SIDES = {2: ("south", "north"), 3: ("south", "west", "east"), 4: ("south", "west", "north", "east")}


class Sitter(NamedTuple):
    player: Player
    rating: str = ""
    has_left: bool = False
    is_away: bool = False
    # When somebody who is away loses the seat, if they ever do, in seconds since the epoch.
    kept_until: str = ""
    # If it has a `player` all the same, they are invited to it.
    is_vacant: bool = False


class Claim(NamedTuple):
    """The cards with which a player took the rest of the tricks, in the order in which they were led."""

    player: Player
    cards: tuple[Card, ...]


@dataclass(slots=True, kw_only=True)
class Scene:
    """All that one reader may know about a game. There is no `view` before the first deal."""

    sitters: tuple[Sitter, ...]
    seat: int | None
    view: View | None
    outcome: Outcome | None = None
    is_live: bool = True
    # For a reader who once had a seat.
    why_watching: StrOrPromise = ""
    is_paused: bool = False
    # What the reader may do besides their legal moves, and what they have left to the server.
    may_premove: bool = False
    may_finish: bool = False
    premove: Move | None = None
    plays_itself: bool = False
    # The address of another game that waits for the reader.
    next_game: str = ""
    claim: Claim | None = None

    # The view, for as long as the game goes on.
    live: View | None = field(init=False)
    scores: tuple[int, ...] = field(init=False)
    # Who sits in each seat, and on which side of the reader's screen.
    players: tuple[Player, ...] = field(init=False)
    sides: tuple[str, ...] = field(init=False)

    def __post_init__(self) -> None:
        self.live = self.view if self.is_live else None
        latest = self.outcome or self.view
        self.scores = latest.standing.scores if latest else (0,) * len(self.sitters)
        self.players = tuple([sitter.player for sitter in self.sitters])
        sides, own = SIDES[len(self.players)], self.seat or 0
        self.sides = sides[-own:] + sides[:-own]

    @classmethod
    def of_deal(cls, deal: Deal, players: Sequence[Player], seat: int, outcome: Outcome | None) -> Scene:
        return cls(sitters=tuple(map(Sitter, players)), seat=seat, view=View.of(deal, seat), outcome=outcome)

    @property
    def deals_scored(self) -> int:
        return self.view.standing.deal - (self.outcome is None) if self.view else 0
