"""The end of a game: places, ratings and the payout."""

from __future__ import annotations

from dataclasses import dataclass

from django_stubs_ext import StrOrPromise

from games.engine import Debt, Ending, Payment, PayoutMethod, payments
from games.tables.players import Player
from games.tables.screen.scene import Scene
from games.tables.wording.payouts import arithmetic
from games.tables.wording.scoring import ENDINGS


@dataclass(frozen=True, kw_only=True)
class Placing:
    place: int
    player: Player
    score: int
    has_left: bool
    is_mine: bool
    rating_change: int | None
    stake: int
    method: PayoutMethod
    points: int
    debt: Debt | None

    @classmethod
    def of(cls, scene: Scene, index: int, settled: tuple[Payment, ...]) -> Placing:
        seat, paid = scene.table.seats[index], [each for each in settled if each.payer == index]
        won = sum(each.amount for each in settled if each.payee == index)
        return cls(
            place=seat.place or 0,
            player=seat.player,
            score=scene.scores[index],
            has_left=seat.has_left,
            is_mine=index == scene.seat,
            rating_change=seat.rating_change,
            stake=scene.table.stake,
            method=PayoutMethod(scene.table.payout),
            points=won - sum(each.amount for each in paid),
            debt=paid[0].debt if paid else None,
        )

    @property
    def arithmetic(self) -> str:
        if self.debt is None:
            return ""
        return arithmetic(
            self.debt, paid=-self.points, score=self.score, stake=self.stake, method=self.method
        )


@dataclass(frozen=True)
class Result:
    table_id: str
    placings: tuple[Placing, ...]
    ending: Ending | None
    is_rated: bool
    is_sealed: bool
    event_path: str
    may_rematch: bool
    rematch_id: str | None

    @classmethod
    def of(cls, scene: Scene) -> Result:
        table = scene.table
        # Earlier leavers are placed lower.
        ranked = sorted(range(len(table.seats)), key=lambda index: table.seats[index].place or 0)
        leavers = [index for index in reversed(ranked) if table.seats[index].has_left]
        settled = payments(
            scene.scores, stake=table.stake, method=PayoutMethod(table.payout), leavers=leavers
        )
        return cls(
            table_id=table.id,
            placings=tuple(Placing.of(scene, index, settled) for index in ranked),
            ending=scene.outcome.ending if scene.outcome else None,
            is_rated=table.is_rated,
            is_sealed=table.is_sealed,
            event_path=table.event_path,
            may_rematch=scene.seat is not None and not table.event_path,
            rematch_id=table.rematch_id,
        )

    @property
    def is_my_win(self) -> bool:
        return any(placing.is_mine and placing.place == 1 for placing in self.placings)

    @property
    def was_not_counted(self) -> bool:
        has_moved = any(placing.rating_change is not None for placing in self.placings)
        return self.is_rated and not self.is_sealed and not has_moved

    @property
    def winners(self) -> str:
        return ", ".join(placing.player.label for placing in self.placings if placing.place == 1)

    @property
    def why(self) -> StrOrPromise:
        return ENDINGS[self.ending]
