"""What each way of ending the deal is worth to one seat."""

from collections.abc import Callable
from functools import lru_cache

from games.engine import Conventions, Standing, Verb

from .masks import Lazy
from .playout import TRICK, Tallies
from .prospects import Aim
from .settling import Settled, Terms, points_needed, settle


class Stakes:
    def __init__(self, standing: Standing, conventions: Conventions, seat: int, aim: Aim) -> None:
        self._standing, self._conventions, self._seat, self._aim = standing, conventions, seat, aim
        self.redealt = aim(Settled(standing, is_over=False), seat, conventions)
        self.played = Lazy(self._valuer)
        self.conceded: Lazy[Terms, float] = Lazy(lambda terms: self._worth(terms, Verb.CONCEDE, ()))

    def forfeited(self, terms: Terms) -> float:
        return self._worth(terms, Verb.FORFEIT, ())

    def _valuer(self, terms: Terms) -> Callable[[Tallies], float]:
        """Tallies that score alike are valued once."""
        needed = points_needed(terms, self._standing, self._conventions)
        share = _shares(self._conventions.rounding)
        known: dict[tuple[bool, bool, int, int], float] = {}

        def worth(tallies: Tallies) -> float:
            key = tallies[0] % TRICK >= needed, tallies[0] >= TRICK, share[tallies[1]], share[tallies[-1]]
            if key not in known:
                known[key] = self._worth(terms, Verb.PLAY, tallies)
            return known[key]

        return worth

    def _worth(self, terms: Terms, ended_by: Verb, tallies: Tallies) -> float:
        settled = settle(self._standing, self._conventions, terms, ended_by, tallies)
        return self._aim(settled, self._seat, self._conventions)


# The decisions of one deal share their stakes.
stakes_of = lru_cache(maxsize=16)(Stakes)


@lru_cache
def _shares(rounding: int) -> Lazy[int, int]:
    """A defender's tally as it is scored: rounded, with one trick as good as many."""
    rounded = Conventions(rounding=rounding).rounded
    return Lazy(lambda tally: rounded(tally % TRICK) + TRICK * (tally >= TRICK))
