"""A deal's scoring, laid out by player: for the summary and the scoresheet."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Outcome, Reason
from games.wording import scoring
from games.wording.players import Player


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
