"""The panel after a deal: its summary, or the hand that asked for a redeal."""

from __future__ import annotations

from typing import NamedTuple

from games.board.scene import Claim, Scene
from games.board.scoresheet import Row, row_of
from games.engine import Card, Outcome, Phase, Verb
from games.wording.players import Player


class Redeal(NamedTuple):
    player: Player
    hand: tuple[Card, ...]
    talon: tuple[Card, ...]


class DealEnd(NamedTuple):
    players: tuple[Player, ...]
    outcome: Outcome | None = None
    redeal: Redeal | None = None
    follows_a_trick: bool = False
    claim: Claim | None = None

    @classmethod
    def of(cls, scene: Scene) -> DealEnd | None:
        view = scene.view
        if view is None or view.phase is not Phase.OVER or view.last_mover is None:
            return None
        if scene.outcome:
            follows_a_trick = view.last_verb is Verb.PLAY and not scene.claim
            return cls(scene.players, scene.outcome, follows_a_trick=follows_a_trick, claim=scene.claim)
        # Before the give, only a poor talon can be the ground for a redeal.
        talon = tuple(view.talon) if len(set(view.hand_sizes) - {0}) > 1 and not view.trick else ()
        return cls(
            scene.players, redeal=Redeal(scene.players[view.last_mover], tuple(view.redeal_hand), talon)
        )

    @property
    def row(self) -> Row | None:
        return row_of(self.outcome, self.players) if self.outcome else None
