"""A puzzle on the board. The question is made from the seat's view alone, and the verdict from the rest."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from games.board.felt import Spread
from games.board.regions import regions_of
from games.board.scene import Scene, Sitter
from games.bots import Level
from games.bots.puzzles import Puzzle
from games.engine import Card, Cards, Move, View
from games.wording.conventions import Setting, differences_of
from games.wording.moves import move_name
from games.wording.players import Player
from games.wording.puzzles import THEMES, prospect_of, reason_of


def players_at(puzzle: Puzzle, name: str) -> tuple[Player, ...]:
    """The reader among computers, whoever once held these cards."""
    return tuple(
        Player(name) if seat == puzzle.seat else Player(bot=Level.HARD, bot_number=seat)
        for seat in range(puzzle.game.start.players)
    )


def board_of(view: View, players: tuple[Player, ...], *, is_answered: bool) -> dict[str, object]:
    shown = replace(view, legal=()) if is_answered else view
    scene = Scene(sitters=tuple(map(Sitter, players)), seat=view.seat, view=shown)
    return regions_of(scene) | {"so_far": SoFar.of(scene, view)}


class SoFar(NamedTuple):
    """What somebody who had played the deal would remember."""

    calls: list[tuple[Player, int | None]]
    talon: Cards
    gifts: list[tuple[Player, Card]]
    aside: Cards
    tricks: list[Spread | None]
    conventions: list[Setting]

    @classmethod
    def of(cls, scene: Scene, view: View) -> SoFar:
        return cls(
            calls=[(scene.players[seat], amount) for seat, amount in view.auction.calls],
            talon=view.talon,
            gifts=[(scene.players[receiver], card) for receiver, card in view.gifts],
            aside=view.aside,
            tricks=[Spread.of(scene, trick) for trick in view.tricks],
            conventions=differences_of(replace(view.conventions, deal_limit=0)),
        )


class Reason(NamedTuple):
    theme: str
    cards: Cards
    text: str


class Choice(NamedTuple):
    name: str
    prospect: str
    is_right: bool
    loss: int
    is_own: bool
    was_played: bool


@dataclass(frozen=True)
class Verdict:
    """On `move`. A puzzle that was made from the reader's own mistake knows what they `played` then."""

    puzzle: Puzzle
    players: tuple[Player, ...]
    move: Move
    played: Move | None = None

    @property
    def is_right(self) -> bool:
        return self.puzzle.accepts(self.move)

    @property
    def best(self) -> Move:
        return self.puzzle.best.move

    @property
    def reasons(self) -> list[Reason]:
        return [
            Reason(str(THEMES[each.theme].name), each.cards, reason_of(each)) for each in self.puzzle.facts
        ]

    @property
    def choices(self) -> list[Choice]:
        """The best move, the reader's, and a wrong one to compare them with."""
        wrong = self.played or (self.puzzle.temptation if self.is_right else self.move)
        return list(map(self._choice, dict.fromkeys([self.best, self.move, wrong])))

    @property
    def others_as_good(self) -> list[str]:
        return [self._name(move) for move in self.puzzle.answers if move not in (self.best, self.move)]

    def _choice(self, move: Move) -> Choice:
        puzzle = self.puzzle
        return Choice(
            name=self._name(move),
            prospect=prospect_of(puzzle.option(move), puzzle),
            is_right=puzzle.accepts(move),
            loss=puzzle.loss(move),
            is_own=move == self.move,
            was_played=move == self.played,
        )

    def _name(self, move: Move) -> str:
        view = self.puzzle.view
        receivers = [self.players[seat].label for seat in view.standing.after(self.puzzle.seat)]
        return move_name(move, receivers, view.rules)
