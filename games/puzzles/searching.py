"""Looking through a game for puzzles, which takes seconds. This module needs no Django."""

from collections.abc import Iterable
from itertools import islice

from games.bots.puzzles import Puzzle, find_puzzles, judge
from games.bots.review import Mark
from games.engine import Game, Move

MOST_FROM_A_GAME = 3


def puzzles_in(game: Game) -> list[Puzzle]:
    return list(islice(find_puzzles(game), MOST_FROM_A_GAME))


def mistakes_in(game: Game, marks: Iterable[Mark]) -> list[tuple[Puzzle, Move]]:
    """The marks that make a puzzle to which the move played is a wrong answer."""
    judged = ((judge(game, mark.deal, mark.move), mark.played) for mark in marks)
    return [(puzzle, played) for puzzle, played in judged if puzzle and not puzzle.accepts(played)]
