"""What lies on the felt: the contract, the talon and the tricks."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from games.engine import Card, Marriage, Phase, Suit, Trick
from games.tables.players import Player
from games.tables.screen.regions import Region, Scene


class Played(NamedTuple):
    card: Card
    side: str
    player: Player
    is_best: bool
    marriage: Marriage | None


def played(scene: Scene, trick: Trick | None) -> tuple[Played, ...]:
    if not trick:
        return ()
    return tuple(
        Played(
            card=card,
            side=scene.side(seat),
            player=scene.player(seat),
            is_best=seat == trick.winner,
            marriage=trick.marriage if seat == trick.leader else None,
        )
        for seat, card in trick.plays
    )


@dataclass(frozen=True)
class Contract(Region):
    """The strip above the table: which deal this is, what is being played for, and the trump."""

    partial = "contract"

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


@dataclass(frozen=True)
class Middle(Region):
    """The talon until the first card is led, and then the trick in play."""

    partial = "middle"

    face_down: tuple[range, ...] = ()
    talon: tuple[Card, ...] = ()
    talon_is_hidden: bool = False
    trick: tuple[Played, ...] = ()

    @classmethod
    def of(cls, scene: Scene) -> Middle:
        view = scene.live
        if view is None or view.phase is Phase.OVER:
            return cls()
        if view.trick or view.tricks:
            return cls(trick=played(scene, view.trick))
        if view.talon:
            return cls(talon=tuple(view.talon))
        taken = view.phase not in (Phase.DARK, Phase.AUCTION, Phase.TAKE)
        piles = (range(2),) * (1 if taken else 2) if view.standing.players == 2 else (range(3),)
        return cls(face_down=piles, talon_is_hidden=taken)


@dataclass(frozen=True)
class Taken(Region):
    """The finished trick. It lingers by itself, so a quick next lead does not cut its time short."""

    partial = "taken"

    trick: tuple[Played, ...]

    @classmethod
    def of(cls, scene: Scene) -> Taken:
        return cls(played(scene, scene.view.last_trick if scene.view else None))

    @property
    def winner(self) -> Played | None:
        return next((play for play in self.trick if play.is_best), None)


@dataclass(frozen=True)
class LastTrick(Region):
    """Shown on request, with the talon."""

    partial = "last_trick"

    trick: tuple[Played, ...]
    talon: tuple[Card, ...]

    @classmethod
    def of(cls, scene: Scene) -> LastTrick:
        view = scene.view
        return cls(played(scene, view.last_trick), tuple(view.talon)) if view else cls((), ())
