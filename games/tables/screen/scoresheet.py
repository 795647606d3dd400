"""A deal's scoring, laid out by player: for the summary and the scoresheet."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Game, Outcome, Reason
from games.tables.players import Player
from games.tables.wording import scoring


class Cell(NamedTuple):
    player: Player
    score: int
    change: int
    lines: list[tuple[str, int]]


class Row(NamedTuple):
    number: int
    headline: str
    cells: list[Cell]


def row_of(outcome: Outcome, players: Sequence[Player]) -> Row:
    cells = [
        Cell(
            player=player,
            score=outcome.standing.scores[seat],
            change=outcome.change_of(seat),
            lines=[
                (scoring.reason(line, outcome), line.change)
                for line in outcome.lines_of(seat)
                if line.change or line.reason is not Reason.POINTS
            ],
        )
        for seat, player in enumerate(players)
    ]
    return Row(outcome.number, scoring.headline(outcome, players[outcome.declarer].label), cells)


def sheet_rows(game: Game, players: Sequence[Player]) -> list[Row]:
    """The latest deal first."""
    return [row_of(outcome, players) for outcome in reversed(game.sheet)]
