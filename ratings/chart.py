"""The geometry of a rating chart, in percentages of its box, so that it fits any screen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count

from ratings.models import Result

MAX_GAMES = 200
MAX_GRID_STEPS = 4


@dataclass(frozen=True)
class Chart:
    """The rating before the first game shown, and after each. Games are evenly spaced."""

    ratings: Sequence[int]
    first_at: datetime
    last_at: datetime

    @classmethod
    def of(cls, user_id: int, pool: str) -> "Chart | None":
        """The latest rated games, or None before the first."""
        results = Result.objects.filter(user=user_id, game__pool=pool, rating__isnull=False)
        latest = results.order_by("-game_id").values_list("rating", "rating_change", "game__finished_at")
        if not (games := list(latest[:MAX_GAMES])):
            return None
        ratings, changes, times = zip(*reversed(games), strict=True)
        return cls([ratings[0] - changes[0], *ratings], first_at=times[0], last_at=times[-1])

    @property
    def games(self) -> int:
        return len(self.ratings) - 1

    @property
    def best(self) -> int:
        return max(self.ratings)

    @property
    def grid(self) -> list[tuple[int, str]]:
        """Round ratings, each with its distance from the top."""
        scale = self._scale()
        return [(rating, _depth(rating, scale)) for rating in scale]

    @property
    def line(self) -> str:
        scale = self._scale()
        return " ".join(
            f"{100 * game / self.games:.1f},{_depth(rating, scale)}"
            for game, rating in enumerate(self.ratings)
        )

    @property
    def last_depth(self) -> str:
        return _depth(self.ratings[-1], self._scale())

    def _scale(self) -> range:
        low, high = min(self.ratings), max(self.ratings)
        steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
        step = next(step for step in steps if high - low <= step * MAX_GRID_STEPS)
        bottom = low // step * step
        return range(bottom, max(math.ceil(high / step) * step, bottom + step) + 1, step)


def _depth(rating: int, scale: range) -> str:
    # Text, because a template would write a Russian reader's decimals with a comma.
    return f"{100 * (scale[-1] - rating) / (scale[-1] - scale[0]):.1f}"
