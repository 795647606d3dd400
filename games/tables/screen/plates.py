"""Each player's plate: who they are and how they stand."""

from __future__ import annotations

from dataclasses import dataclass

from games.engine import Marriage, Phase
from games.engine.standing import STRIKES
from games.tables.players import Player
from games.tables.screen.regions import Region, Scene


@dataclass(frozen=True)
class Plate(Region):
    partial = "plate"

    seat: int
    side: str
    player: Player
    score: int
    is_away: bool
    has_left: bool
    rating: str
    cards: range = range(0)
    is_on_turn: bool = False
    is_taking_tricks: bool = False
    is_declarer: bool = False
    is_resting: bool = False
    bolts: int = 0
    barrel_attempt: int = 0
    bid: int | None = None
    has_passed: bool = False
    tricks: int = 0
    marriages: tuple[Marriage, ...] = ()

    @classmethod
    def of(cls, scene: Scene, seat: int) -> Plate:
        state, view = scene.table.seats[seat], scene.view
        sitter = seat, scene.side(seat), state.player, scene.scores[seat], state.is_away, state.has_left
        if view is None:
            return cls(*sitter, state.rating)
        standing = scene.outcome.standing if scene.outcome else view.standing
        barrel = standing.barrel if standing.barrel_seat == seat else None
        bidding = view.phase in (Phase.AUCTION, Phase.TAKE, Phase.GIVE)
        calls = [call.amount for call in view.auction.calls if call.seat == seat and bidding]
        holds_cards = scene.table.is_playing and view.phase is not Phase.OVER
        return cls(
            *sitter,
            state.rating,
            cards=range(view.hand_sizes[seat] if holds_cards and seat != scene.seat else 0),
            is_on_turn=scene.table.is_playing and view.turn == seat,
            is_taking_tricks=view.contract is not None and seat != view.standing.resting,
            is_declarer=view.declarer == seat,
            is_resting=seat == view.standing.resting,
            bolts=standing.bolts[seat],
            barrel_attempt=min(STRIKES, barrel.failed + 1) if barrel else 0,
            bid=calls[-1] if calls else None,
            has_passed=None in calls,
            tricks=view.tricks_of(seat),
            marriages=view.marriages_of(seat),
        )

    @property
    def bolt_marks(self) -> range:
        return range(self.bolts)
