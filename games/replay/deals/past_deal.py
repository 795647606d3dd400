"""A scored deal, as its player looks back at it. It is made from finished deals alone."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse

from games.board.controls import in_a_row
from games.board.scoresheet import Row, row_of
from games.engine import Card, Deal, Game, Outcome
from games.replay.archive import PastGame
from games.replay.board import Viewpoint
from games.replay.positions import Position, Timeline
from games.wording.players import Player


class DealtHand(NamedTuple):
    player: Player
    cards: list[Card]
    is_declarer: bool


@dataclass(frozen=True)
class PastDeal:
    past: PastGame
    seat: int
    # Among the game's deals, from 0. Redealt ones count here, as they do not on the scoresheet.
    index: int
    outcome: Outcome

    @classmethod
    def numbered(cls, past: PastGame, seat: int, number: int) -> PastDeal | None:
        scored = Timeline(past.game).scored()
        return next(
            (cls(past, seat, place - 1, each) for place, each in scored if each.number == number), None
        )

    @property
    def deal(self) -> Deal:
        return self.past.game.deals[self.index]

    @property
    def as_dealt(self) -> Game:
        return Game.resume(self.deal.standing, self.deal.conventions).deal(self.deal.layout)

    @property
    def as_played(self) -> Game:
        return Game(self.deal.conventions, self.deal.standing, (self.deal,), (self.outcome,))

    @property
    def sat_out(self) -> bool:
        return self.seat == self.deal.standing.resting

    @property
    def row(self) -> Row:
        return row_of(self.outcome, self.past.players)

    @property
    def hands(self) -> list[DealtHand]:
        return [
            DealtHand(self.past.players[seat], in_a_row(hand), seat == self.outcome.declarer)
            for seat, hand in enumerate(self.deal.layout.hands)
            if hand
        ]

    @property
    def talons(self) -> list[list[Card]]:
        return list(map(in_a_row, self.deal.layout.talons))

    @property
    def url(self) -> str:
        return self._url("deal")

    @property
    def review_url(self) -> str:
        return self._url("deal_review")

    @property
    def retry_url(self) -> str:
        return self._url("retry")

    @property
    def replay_url(self) -> str:
        return self.past.replay_url + Viewpoint(self.seat, is_open=True).query(Position(self.index + 1, 0))

    def _url(self, name: str) -> str:
        return reverse(f"replay:{name}", args=[self.past.source.pk, self.outcome.number])
