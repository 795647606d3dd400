"""A game: deals, one after another, until it ends."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .conventions import Conventions
from .deal import Deal, Phase
from .errors import IllegalMove, InvalidDeal, Refusal
from .layout import Layout
from .legality import legal_moves, refusal
from .moves import Move
from .payout import final_places
from .scoring import Ending, Outcome, score
from .standing import Standing
from .view import View

CLASSIC = Conventions()


@dataclass(frozen=True, slots=True)
class Game:
    """An immutable value: `deal` and `apply` return a new game.

    `deals` holds every deal, redealt ones too; `sheet` holds an outcome for each that was scored.
    """

    conventions: Conventions
    start: Standing
    deals: tuple[Deal, ...] = ()
    sheet: tuple[Outcome, ...] = ()

    @classmethod
    def new(cls, players: int = 3, conventions: Conventions = CLASSIC) -> Game:
        return cls.resume(Standing.opening(players), conventions)

    @classmethod
    def resume(cls, standing: Standing, conventions: Conventions = CLASSIC) -> Game:
        """A game that goes on from a standing."""
        standing.check(conventions)
        return cls(conventions, standing)

    @property
    def standing(self) -> Standing:
        """Where the game stands after the last scored deal."""
        return self.sheet[-1].standing if self.sheet else self.start

    @property
    def scores(self) -> tuple[int, ...]:
        return self.standing.scores

    @property
    def ending(self) -> Ending | None:
        return self.sheet[-1].ending if self.sheet else None

    @property
    def winner(self) -> int | None:
        """The seat that reached 1000 as the declarer. Under a lock, it need not have the highest score."""
        return self.sheet[-1].winner if self.sheet else None

    @property
    def places(self) -> tuple[int, ...] | None:
        return final_places(self.scores, winner=self.winner) if self.ending else None

    @property
    def in_play(self) -> Deal | None:
        """The deal that waits for a move, if there is one."""
        return self.deals[-1] if self.deals and self.deals[-1].phase is not Phase.OVER else None

    @property
    def turn(self) -> int | None:
        return deal.turn if (deal := self.in_play) else None

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return tuple(legal_moves(deal)) if (deal := self.in_play) else ()

    def deal(self, layout: Layout) -> Game:
        """Begin the next deal with these cards."""
        if self.ending:
            raise InvalidDeal("the game is over")
        if self.in_play:
            raise InvalidDeal("the deal before this one is unfinished")
        return replace(self, deals=(*self.deals, Deal.begin(layout, self.standing, self.conventions)))

    def shuffle_and_deal(self, seed: str) -> Game:
        """Begin the next deal with the cards that this seed gives."""
        return self.deal(Layout.shuffled(seed, self.standing))

    def apply(self, move: Move | str) -> Game:
        """Make a move for the seat on turn, and score the deal if that ends it."""
        if isinstance(move, str):
            move = Move.parse(move)
        deal = self.in_play
        if deal is None:
            raise IllegalMove(Refusal.NO_DEAL)
        if move not in legal_moves(deal):
            raise refusal(deal, move)
        deal = deal.after(move)
        sheet = self.sheet
        if result := deal.result:
            sheet += (score(result, deal.standing, self.conventions),)
        return Game(self.conventions, self.start, (*self.deals[:-1], deal), sheet)

    def view(self, seat: int | None) -> View:
        """The latest deal as a seat sees it, or with None as a spectator does."""
        if not self.deals:
            raise InvalidDeal("nothing has been dealt yet")
        if seat is not None and seat not in range(self.start.players):
            raise IndexError(f"there is no seat {seat}")
        return View.of(self.deals[-1], seat)
