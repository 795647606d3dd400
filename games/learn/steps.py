"""The kinds of step in a lesson. Each takes an answer, and gives the game after it or refuses it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from core.errors import Refused
from games.engine import Game, IllegalMove, InvalidMove, Move
from games.wording.refusals import explain

NEXT = "next"


@dataclass(frozen=True)
class Note:
    """Something to read."""

    text: StrOrPromise

    def take(self, game: Game, answer: str) -> Game:
        _expect_next(answer)
        return game


@dataclass(frozen=True)
class Reply:
    """An opponent makes this move, or else plays their cheapest card."""

    move: str = ""

    def take(self, game: Game, answer: str) -> Game:
        _expect_next(answer)
        cards = (move for move in game.legal_moves if move.cards)
        return game.apply(self.move or min(cards, key=lambda move: move.card.points))


@dataclass(frozen=True)
class Task:
    """The learner's move: one of `moves` or, if there are none, any that is legal.

    `rule` explains an illegal move. `advice` explains a legal but poor one, unless `remarks` has its own.
    """

    text: StrOrPromise
    moves: tuple[str, ...] = ()
    advice: StrOrPromise = ""
    remarks: Mapping[str, StrOrPromise] = field(default_factory=dict)
    rule: StrOrPromise = ""
    # The move to mark, where it must be found among many.
    advised: str = ""

    def take(self, game: Game, answer: str) -> Game:
        try:
            move = Move.parse(answer)
            after = game.apply(move)
        except InvalidMove as error:
            raise Refused(explain(error)) from error
        except IllegalMove as error:
            raise Refused(f"{explain(error)} {self.rule}".strip()) from error
        if self.moves and str(move) not in self.moves:
            raise Refused(str(self.remarks.get(str(move), self.advice)))
        return after


Step = Note | Reply | Task


def _expect_next(answer: str) -> None:
    if answer != NEXT:
        raise Refused(_("It is not your turn."))
