"""A small neural network that judges many hands at once.

It looks at each suit, sums the four up into a view of the whole deal, and then looks at each suit again.
The suits share their weights. tools/training/ has the twin that learns them.
"""

from collections.abc import Mapping

import numpy as np
from threadpoolctl import threadpool_limits

from .masks import PLACES, SUITS, Floats, Ints
from .sight import STEP, Sight

# The weights were fitted to these bids and contracts, whatever a table's rules allow.
AMOUNTS = np.arange(100, 301, STEP, dtype=np.int32)
# So many deals at a time stay in the processor's cache.
CHUNK = 384

# On matrices this small, further threads only burn the cores that the tables need.
threadpool_limits(1, user_api="blas")


class Network:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._weights = {name: np.asarray(values, np.float32) for name, values in weights.items()}

    def appeal(self, sight: Sight) -> Floats:
        """For each deal and place, the logarithm of the odds of choosing that card."""
        weights, appeal = self._weights, np.empty((sight.whole.shape[1], SUITS, 8), np.float32)
        for start in range(0, len(appeal), CHUNK):
            part = slice(start, start + CHUNK)
            suits, whole = self._read(Sight(sight.suits[:, part], sight.whole[:, part]))
            again = _times(suits, weights["suit_again"])
            again += whole @ weights["whole_to_suit"]
            appeal[part] = _times(_positive(again), weights["cards"]).swapaxes(0, 1)
        return appeal.reshape(-1, PLACES)

    def amounts(self, sight: Sight) -> Floats:
        """For each deal and each of `AMOUNTS`, the logarithm of the odds of reaching it."""
        _, whole = self._read(sight)
        return _positive(whole @ self._weights["whole_again"]) @ self._weights["amounts"]

    def _read(self, sight: Sight) -> tuple[Floats, Floats]:
        weights = self._weights
        suits = _positive(_sum_of_rows(weights["suit"], sight.suits.swapaxes(1, 2)))
        whole = _sum_of_rows(weights["deal"], sight.whole)
        whole += suits.sum(axis=0) @ weights["suits_to_whole"]
        return suits, _positive(_positive(whole) @ weights["whole"])


def at_amounts(by_amount: Floats, amounts: Ints) -> Floats:
    """From each deal's figures for all of `AMOUNTS`, the one for that deal's own amount."""
    return by_amount[np.arange(len(amounts)), np.searchsorted(AMOUNTS, amounts)]


def _sum_of_rows(table: Floats, rows: Ints) -> Floats:
    total: Floats = table.take(rows[0], axis=0)
    for further in rows[1:]:
        total += table.take(further, axis=0)
    return total


def _times(suits: Floats, matrix: Floats) -> Floats:
    """One large product is quicker than four."""
    product: Floats = suits.reshape(-1, len(matrix)) @ matrix
    return product.reshape(SUITS, -1, matrix.shape[1])


def _positive(values: Floats) -> Floats:
    """`np.maximum` takes over twice as long."""
    return values.clip(0, np.inf, out=values)
