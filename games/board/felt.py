"""What lies on the felt: the contract, the talon and the tricks."""

from __future__ import annotations

from typing import NamedTuple

from games.board.scene import Scene
from games.engine import Card, Cards, Marriage, Phase, Suit, Trick


class Played(NamedTuple):
    card: Card
    seat: int
    side: str
    marriage: Marriage | None


class Spread(NamedTuple):
    """A trick as it lies before the reader."""

    trick: Trick
    sides: tuple[str, ...]

    @classmethod
    def of(cls, scene: Scene, trick: Trick | None) -> Spread | None:
        return cls(trick, scene.sides) if trick else None

    @property
    def plays(self) -> list[Played]:
        return [self.played(place) for place in range(len(self.trick))]

    def played(self, place: int) -> Played:
        trick = self.trick
        seat, card = trick.plays[place]
        return Played(card, seat, self.sides[seat], trick.marriage if seat == trick.leader else None)


class Contract(NamedTuple):
    """The strip above the table: which deal this is, what is being played for, and the trump."""

    deal: int = 0
    deal_limit: int = 0
    is_golden: bool = False
    is_dark: bool = False
    amount: int = 0
    is_named: bool = False
    trump: Suit | None = None

    @classmethod
    def of(cls, scene: Scene) -> Contract:
        if (view := scene.view) is None:
            return cls()
        return cls(
            deal=view.standing.deal,
            deal_limit=view.conventions.deal_limit,
            is_golden=view.is_golden,
            is_dark=view.is_dark,
            amount=view.contract or view.auction.bid,
            is_named=view.contract is not None,
            trump=view.trump,
        )


class Middle(NamedTuple):
    """The talon until the first card is led, and then the trick in play."""

    face_down: tuple[range, ...] = ()
    talon: tuple[Card, ...] = ()
    talon_is_hidden: bool = False
    trick: Spread | None = None

    @classmethod
    def of(cls, scene: Scene) -> Middle:
        view = scene.live
        if view is None or view.phase is Phase.OVER:
            return cls()
        if view.trick or view.tricks:
            return cls(trick=Spread.of(scene, view.trick))
        if view.talon:
            return cls(talon=tuple(view.talon))
        taken = view.phase not in (Phase.DARK, Phase.AUCTION, Phase.TAKE)
        piles = (range(2),) * (1 if taken else 2) if view.standing.players == 2 else (range(3),)
        return cls(face_down=piles, talon_is_hidden=taken)


class Taken(NamedTuple):
    """The finished trick. It lingers by itself, so a quick next lead does not cut its time short."""

    trick: Spread | None = None
    winning_side: str = ""

    @classmethod
    def of(cls, scene: Scene) -> Taken:
        trick = scene.view.last_trick if scene.view else None
        return cls(Spread(trick, scene.sides), scene.sides[trick.winner]) if trick else cls()


class Seen(NamedTuple):
    """The cards that the reader may look at again, besides the last trick."""

    talon: Cards = Cards()
    aside: Cards = Cards()

    @classmethod
    def of(cls, scene: Scene) -> Seen:
        return cls(scene.view.talon, scene.view.aside) if scene.view else cls()
