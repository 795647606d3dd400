"""The leaders' points through a season, as lines in a box of 100 by 100."""

from __future__ import annotations

from itertools import groupby
from math import ceil
from operator import itemgetter
from typing import NamedTuple

from games.seasons.models import Placing, Season, Standing

LEADERS = 5
MOST_POINTS = 100
GRID_STEPS = 4


class Race(NamedTuple):
    """`lines` has each leader with the points of a polyline; `grid` has totals, each with its depth."""

    lines: list[tuple[Standing, str]]
    grid: list[tuple[int, str]]

    @classmethod
    def of(cls, season: Season, standings: list[Standing]) -> Race | None:
        if not (leaders := [line for line in standings[:LEADERS] if line.games]):
            return None
        totals = {line.user_id: 0 for line in leaders}
        placings = Placing.objects.counting_in(season).filter(user__in=totals)
        in_order = placings.order_by("game__finished_at", "game").values_list("game", "user", "points")
        rows = [tuple(totals.values())]
        for _game, results in groupby(in_order, key=itemgetter(0)):
            for _game, user_id, points in results:
                totals[user_id] += points
            rows.append(tuple(totals.values()))
        last, step = len(rows) - 1, max(1, ceil(max(totals.values()) / GRID_STEPS))
        shown = [*range(0, last, ceil(len(rows) / MOST_POINTS)), last]

        def depth(points: int) -> str:
            return f"{100 - 100 * points / (step * GRID_STEPS):.1f}"

        def line(column: int) -> str:
            return " ".join(
                f"{100 * index / max(1, last):.1f},{depth(rows[index][column])}" for index in shown
            )

        return cls(
            lines=[(leader, line(column)) for column, leader in enumerate(leaders)],
            grid=[(step * number, depth(step * number)) for number in range(GRID_STEPS + 1)],
        )
