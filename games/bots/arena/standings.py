"""What the results of a match say: win rates, the cost of a decision, and ratings."""

from array import array
from collections import Counter
from collections.abc import Sequence
from math import ceil, sqrt
from statistics import NormalDist, fmean

from ratings.skill import BOT_RATINGS, NEWCOMER, Skill, after_game, bot_skill

from .matches import Result

CONFIDENCE = 0.95
# The level whose fixed rating anchors the others, if it plays.
ANCHOR = "medium"
# Ratings are found by repeating the match, each time taking this many of the mean rating change.
STRIDE, REPEATS = 12, 100


class Standings:
    """Players go by their index in the match. Those of the same name share a rating."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.places: Counter[tuple[int, ...]] = Counter()
        self.deals = 0
        self._seconds = [array("f") for _ in names]

    def add(self, result: Result) -> None:
        self.places[result.places] += 1
        self.deals += len(result.game.sheet)
        for seconds, more in zip(self._seconds, result.seconds, strict=True):
            seconds.extend(more)

    @property
    def games(self) -> int:
        return self.places.total()

    def wins(self, player: int) -> int:
        return sum(count for places, count in self.places.items() if places[player] == 1)

    def cost(self, player: int) -> tuple[float, float]:
        """The seconds that a decision took: their mean, and their 99th percentile."""
        seconds = sorted(self._seconds[player]) or [0]
        return fmean(seconds), seconds[ceil(0.99 * len(seconds)) - 1]

    def ratings(self) -> dict[str, int]:
        """The ratings at which these results, on the portal, would move nobody up or down."""
        mus = dict.fromkeys(self.names, NEWCOMER.mu)
        for _ in range(REPEATS):
            for name in mus:
                mus[name] += STRIDE * self._mean_change(name, mus)
        anchor = next((name for name in (ANCHOR, *BOT_RATINGS) if name in mus), None)
        shift = bot_skill(anchor).mu - mus[anchor] if anchor else NEWCOMER.mu - fmean(mus.values())
        return {name: Skill(mu + shift, sigma=0).rating for name, mu in mus.items()}

    def _mean_change(self, name: str, mus: dict[str, float]) -> float:
        # One drawn game keeps a clean sweep from an endless rating.
        games = self.places + Counter([(1,) * len(self.names)])
        skills = [Skill(mus[each], NEWCOMER.sigma if each == name else 0) for each in self.names]
        change = sum(
            count * (after.mu - mus[name])
            for places, count in games.items()
            for each, after in zip(self.names, after_game(skills, places), strict=True)
            if each == name
        )
        return change / games.total() / self.names.count(name)


def confidence_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's interval, which stays honest near 0% and 100%."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = (wins + z**2 / 2) / (games + z**2)
    margin = z * sqrt(wins * (games - wins) / games + z**2 / 4) / (games + z**2)
    return max(0, middle - margin), min(1, middle + margin)
