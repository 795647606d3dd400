"""Each player's plate: who they are and how they stand."""

from __future__ import annotations

from typing import NamedTuple

from games.board.scene import Scene
from games.engine import Marriage, Phase
from games.wording.players import Player

BIDDING = (Phase.AUCTION, Phase.TAKE, Phase.GIVE)


class Plate(NamedTuple):
    seat: int
    side: str
    player: Player
    score: int
    is_away: bool
    has_left: bool
    rating: str
    is_open: bool = False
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
    is_locked: bool = False
    # Their one free bomb is spent.
    has_bombed: bool = False
    has_cards_aside: bool = False
    led_quietly: bool = False

    @classmethod
    def of(cls, scene: Scene, seat: int) -> Plate:
        state, view = scene.sitters[seat], scene.view
        sitter = (
            seat,
            scene.sides[seat],
            state.player,
            scene.scores[seat],
            state.is_away,
            state.has_left,
        )
        if view is None:
            return cls(*sitter, state.rating, is_open=state.is_vacant)
        standing = scene.outcome.standing if scene.outcome else view.standing
        barrel = standing.barrel if standing.barrel_seat == seat else None
        all_calls = view.auction.calls if view.phase in BIDDING else ()
        calls = [call.amount for call in all_calls if call.seat == seat]
        is_live, is_resting = scene.live is not None, seat == view.standing.resting
        holds_cards = is_live and view.phase is not Phase.OVER
        return cls(
            *sitter,
            state.rating,
            cards=range(view.hand_sizes[seat] if holds_cards and seat != scene.seat else 0),
            is_on_turn=is_live and view.turn == seat and not scene.is_paused,
            is_taking_tricks=view.contract is not None and not is_resting,
            is_declarer=view.declarer == seat,
            is_resting=is_resting,
            bolts=standing.bolts[seat],
            barrel_attempt=min(view.rules.strikes, barrel.failed + 1) if barrel else 0,
            bid=calls[-1] if calls else None,
            has_passed=None in calls,
            tricks=view.tricks_of(seat),
            marriages=view.marriages_of(seat),
            is_locked=view.rules.is_locked(standing.scores[seat]) and is_live,
            has_bombed=view.rules.has_bomb and standing.conceded[seat],
            has_cards_aside=view.lays_aside
            and view.declarer == seat
            and view.phase not in BIDDING
            and holds_cards,
            led_quietly=seat in view.led_quietly,
        )

    @property
    def bolt_marks(self) -> range:
        return range(self.bolts)
