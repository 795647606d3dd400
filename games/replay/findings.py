"""A stored review, in plain words."""

from __future__ import annotations

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from games.bots.review import Mark, Review
from games.engine import Move
from games.replay.archive import PastGame
from games.replay.board import Viewpoint
from games.replay.positions import Position, Timeline
from games.wording.moves import move_name

# Sums of many estimates: anything nearer to 0 than this says nothing.
EVEN_SKILL = 30
EVEN_LUCK = 60


@dataclass(frozen=True)
class Mistake:
    past: PastGame
    seat: int
    mark: Mark

    @property
    def at(self) -> Position:
        """The moment before the move."""
        return Position(self.mark.deal + 1, self.mark.move)

    @property
    def url(self) -> str:
        return self.past.replay_url + Viewpoint(self.seat, is_open=False).query(self.at)

    @property
    def review_url(self) -> str:
        if not self.past.goes_on:
            return f"{self.past.review_url}?seat={self.seat}"
        number = self.past.game.deals[self.mark.deal].standing.deal
        return reverse("replay:deal", args=[self.past.source.pk, number], fragment="review")

    @property
    def place(self) -> str:
        deal = Timeline(self.past.game).deal_at(self.at)
        details = {"deal": deal.standing.deal, "trick": len(deal.tricks) + 1}
        if deal.contract is not None:
            return _("Deal %(deal)d, trick %(trick)d") % details
        if deal.talon:
            return _("Deal %(deal)d, after the talon") % details
        return _("Deal %(deal)d, the auction") % details

    @property
    def played(self) -> str:
        return self._name(self.mark.played)

    @property
    def better(self) -> str:
        return self._name(self.mark.better)

    def _name(self, move: Move) -> str:
        deal = self.past.game.deals[self.mark.deal]
        receivers = [self.past.players[seat].label for seat in deal.standing.after(self.seat)]
        return move_name(move, receivers, deal.rules)


@dataclass(frozen=True)
class Findings:
    past: PastGame
    seat: int
    review: Review

    @classmethod
    def stored(cls, past: PastGame, seat: int) -> Findings | None:
        data = past.source.reviews.filter(seat=seat).values_list("findings", flat=True).first()
        return cls(past, seat, Review.from_dict(data)) if data else None

    @property
    def mistakes(self) -> list[Mistake]:
        # A review that was stored by 1.0.0 has judged the stand-in's moves too.
        own = (mark for mark in self.review.marks if (mark.deal, mark.move) not in self.past.stand_ins)
        return [Mistake(self.past, self.seat, mark) for mark in own]

    @property
    def stand_in_moves(self) -> int:
        deals = self.past.game.deals
        return sum(deals[deal].history[move].seat == self.seat for deal, move in self.past.stand_ins)

    def mistake_at(self, at: Position) -> Mistake | None:
        return next((mistake for mistake in self.mistakes if mistake.at == at), None)

    @property
    def standing(self) -> str:
        details = {"name": self.past.players[self.seat].label, "points": abs(self.review.lead)}
        if self.review.lead < 0:
            return _("%(name)s ends %(points)d behind the others' average score. This is why:") % details
        return _("%(name)s ends %(points)d ahead of the others' average score. This is why:") % details

    @property
    def skill(self) -> str:
        if abs(self.review.skill) < EVEN_SKILL:
            return _("The decisions were about as good as the medium computer player's.")
        if self.review.skill > 0:
            return _("The decisions were better than the medium computer player's would have been.")
        return _("The medium computer player would have done better with the same cards.")

    @property
    def luck(self) -> str:
        if abs(self.review.luck) < EVEN_LUCK:
            return _("The cards and the others' play made little difference.")
        if self.review.luck > 0:
            return _("The cards and the others' play helped.")
        return _("The cards and the others' play went the wrong way.")
