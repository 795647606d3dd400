"""Every player's score after each deal, as lines in a box of 100 by 100."""

from __future__ import annotations

from typing import NamedTuple

from games.engine import Game

LEAST_SPAN = 200
GRID_STEPS = (100, 250, 500, 1000)
MAX_GRID_STEPS = 5


class ScoreChart(NamedTuple):
    """`lines` has each seat's points for a polyline; `grid` has scores, each with its depth."""

    lines: list[str]
    grid: list[tuple[int, str]]

    @classmethod
    def of(cls, game: Game) -> ScoreChart:
        rows = [game.start.scores, *(outcome.standing.scores for outcome in game.sheet)]
        low = min(0, *map(min, rows))
        high = max(low + LEAST_SPAN, 0, *map(max, rows))
        step = next((step for step in GRID_STEPS if high - low <= step * MAX_GRID_STEPS), GRID_STEPS[-1])

        def depth(score: int) -> str:
            return f"{100 * (high - score) / (high - low):.1f}"

        def line(scores: tuple[int, ...]) -> str:
            width = 100 / max(1, len(game.sheet))
            return " ".join(f"{index * width:.2f},{depth(score)}" for index, score in enumerate(scores))

        return cls(
            lines=[line(scores) for scores in zip(*rows, strict=True)],
            grid=[(score, depth(score)) for score in range(high // step * step, low - 1, -step)],
        )
