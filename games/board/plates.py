"""Each player's plate: who they are and how they stand."""

from __future__ import annotations

from typing import NamedTuple

from games.board.scene import Scene, Sitter
from games.engine import Marriage, Phase

BIDDING = (Phase.AUCTION, Phase.TAKE, Phase.GIVE)


class Fan(NamedTuple):
    """The backs of a player's cards."""

    side: str
    cards: range = range(0)


class Marks(NamedTuple):
    """What a player has said and done in this deal."""

    side: str
    has_left: bool
    is_away: bool
    is_resting: bool = False
    is_declarer: bool = False
    bid: int | None = None
    has_passed: bool = False
    tricks: int | None = None
    marriages: tuple[Marriage, ...] = ()
    has_cards_aside: bool = False
    led_quietly: bool = False


class Badge(NamedTuple):
    """What changes only between deals, or when somebody comes or goes."""

    seat: int
    sitter: Sitter
    score: int
    bolts: int = 0
    barrel_attempt: int = 0
    is_locked: bool = False
    # Their one free bomb is spent.
    has_bombed: bool = False

    @property
    def bolt_marks(self) -> range:
        return range(self.bolts)


class Plate(NamedTuple):
    seat: int
    side: str
    badge: Badge
    fan: Fan
    marks: Marks
    is_on_turn: bool = False

    @classmethod
    def of(cls, scene: Scene, seat: int) -> Plate:
        sitter, side, view = scene.sitters[seat], scene.sides[seat], scene.view
        if view is None:
            return cls(
                seat, side, Badge(seat, sitter, 0), Fan(side), Marks(side, sitter.has_left, sitter.is_away)
            )
        standing, rules = scene.outcome.standing if scene.outcome else view.standing, view.rules
        barrel = standing.barrel if standing.barrel_seat == seat else None
        is_bidding, is_resting = view.phase in BIDDING, seat == view.standing.resting
        calls = [call.amount for call in view.auction.calls if call.seat == seat] if is_bidding else ()
        holds_cards = scene.is_live and view.phase is not Phase.OVER
        badge = Badge(
            seat,
            sitter,
            scene.scores[seat],
            standing.bolts[seat],
            barrel_attempt=min(rules.strikes, barrel.failed + 1) if barrel else 0,
            is_locked=scene.is_live and rules.is_locked(standing.scores[seat]),
            has_bombed=rules.has_bomb and standing.conceded[seat],
        )
        marks = Marks(
            side,
            sitter.has_left,
            sitter.is_away,
            is_resting,
            is_declarer=view.declarer == seat,
            bid=calls[-1] if calls else None,
            has_passed=None in calls,
            tricks=None if view.contract is None or is_resting else view.tricks_of(seat),
            marriages=view.marriages_of(seat),
            has_cards_aside=view.lays_aside and view.declarer == seat and holds_cards and not is_bidding,
            led_quietly=seat in view.led_quietly,
        )
        fan = Fan(side, range(view.hand_sizes[seat] if holds_cards and seat != scene.seat else 0))
        return cls(seat, side, badge, fan, marks, scene.is_live and view.turn == seat and not scene.is_paused)
