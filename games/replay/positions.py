"""Places in a game, and the steps between them."""

from __future__ import annotations

from typing import NamedTuple

from games.engine import Deal, Game, Outcome, Phase, Verb


class Position(NamedTuple):
    """`deal` counts from 1 as a record does, redealt ones too, and `move` moves have been made in it.

    One step past a deal's last move is its summary.
    """

    deal: int
    move: int


class Timeline:
    """A step from either end of the game stays where it is."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def nearest(self, deal: int, move: int) -> Position:
        deal = max(1, min(deal, len(self.game.deals)))
        return Position(deal, max(0, min(move, self._end_of(deal))))

    def deal_at(self, at: Position) -> Deal:
        whole = self.game.deals[at.deal - 1]
        deal = Deal.begin(whole.layout, whole.standing, whole.conventions)
        for turn in whole.history[: at.move]:
            deal = deal.after(turn.move)
        return deal

    def is_summary(self, at: Position) -> bool:
        return at.move > len(self.game.deals[at.deal - 1].history)

    def outcome_of(self, deal: Deal) -> Outcome | None:
        if deal.ended_by in (None, Verb.REDEAL):
            return None
        return self.game.sheet[deal.standing.deal - self.game.start.deal]

    def scored(self) -> list[tuple[int, Outcome]]:
        """Each line of the scoresheet, with its deal's place in the record."""
        deals = enumerate(self.game.deals, 1)
        return [(number, outcome) for number, deal in deals if (outcome := self.outcome_of(deal))]

    def next_move(self, at: Position) -> Position:
        return self._forward(at, [at.move + 1])

    def previous_move(self, at: Position) -> Position:
        return self._back(at, [at.move - 1])

    def next_trick(self, at: Position) -> Position:
        return self._forward(at, self._trick_ends(at.deal))

    def previous_trick(self, at: Position) -> Position:
        return self._back(at, self._trick_ends(at.deal))

    def next_deal(self, at: Position) -> Position:
        if at.deal < len(self.game.deals):
            return Position(at.deal + 1, 0)
        return Position(at.deal, self._end_of(at.deal))

    def previous_deal(self, at: Position) -> Position:
        return self.nearest(at.deal if at.move else at.deal - 1, 0)

    def _forward(self, at: Position, stops: list[int]) -> Position:
        end = self._end_of(at.deal)
        if at.move == end:
            return self.next_deal(at)
        return Position(at.deal, min((stop for stop in stops if stop > at.move), default=end))

    def _back(self, at: Position, stops: list[int]) -> Position:
        if at.move == 0 and at.deal > 1:
            return Position(at.deal - 1, self._end_of(at.deal - 1))
        return Position(at.deal, max([0, *(stop for stop in stops if stop < at.move)]))

    def _end_of(self, number: int) -> int:
        deal = self.game.deals[number - 1]
        return len(deal.history) + (deal.phase is Phase.OVER)

    def _trick_ends(self, number: int) -> list[int]:
        """The moment before the first lead, and the one at which each trick is complete."""
        deal = self.game.deals[number - 1]
        verbs = [turn.move.verb for turn in deal.history]
        if Verb.CONTRACT not in verbs:
            return []
        return list(range(verbs.index(Verb.CONTRACT) + 1, len(verbs) + 1, len(deal.defenders) + 1))
