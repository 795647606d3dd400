"""What lies on the felt: the contract, the talon and the tricks."""

from __future__ import annotations

from typing import NamedTuple

from games.board.scene import SIDES, Scene
from games.engine import Card, Marriage, Phase, Suit, Trick
from games.wording.players import Player


class Played(NamedTuple):
    card: Card
    side: str
    player: Player
    is_best: bool
    marriage: Marriage | None


class Spread(NamedTuple):
    """A trick as it lies before the reader."""

    trick: Trick
    players: tuple[Player, ...]
    sides: tuple[str, ...]

    @classmethod
    def of(cls, scene: Scene, trick: Trick | None) -> Spread | None:
        return cls(trick, scene.players, scene.sides) if trick else None

    @property
    def plays(self) -> list[Played]:
        trick, winner, leader = self.trick, self.trick.winner, self.trick.leader
        return [
            Played(
                card,
                self.sides[seat],
                self.players[seat],
                seat == winner,
                trick.marriage if seat == leader else None,
            )
            for seat, card in trick.plays
        ]

    @property
    def winning_side(self) -> str:
        return self.sides[self.trick.winner]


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

    trick: Spread | None

    @classmethod
    def of(cls, scene: Scene) -> Taken:
        return cls(Spread.of(scene, scene.view.last_trick if scene.view else None))


class LastTrick(NamedTuple):
    """Shown on request, with the talon."""

    trick: Spread | None
    talon: tuple[Card, ...]
    aside: tuple[Card, ...] = ()

    @classmethod
    def of(cls, scene: Scene) -> LastTrick:
        view = scene.view
        if view is None:
            return cls(None, ())
        # It is listed in the order of play. Leaving out the reader's sides lets all readers share it.
        trick = view.last_trick
        return cls(
            Spread(trick, scene.players, SIDES[len(scene.players)]) if trick else None,
            tuple(view.talon),
            tuple(view.aside),
        )
