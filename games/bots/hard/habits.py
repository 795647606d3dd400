"""Instant play by habit, for the play-outs and for reading the others' cards.

A card's appeal is a sum of fitted weights, one for each pair of a circumstance and a trait. It depends on the
situation and the card's own suit alone, so the best card of a suit is looked up, not worked out.
"""

import json
from collections import Counter
from collections.abc import Mapping
from functools import cache, partial
from importlib.resources import files
from math import exp

from .masks import ALL, SUIT_OF, SUITS, WIDTH, Lazy, bits
from .traits import Situation, circumstances, traits

Weights = Mapping[str, Mapping[str, float]]

# Weights are hundredths of a natural logarithm of odds.
UNIT = 100
# A sight is the cards to choose from, with those yet to be seen above them. These cut it into suits.
SPADES, CLUBS, DIAMONDS, HEARTS = (suit | suit << WIDTH for suit in SUITS)
_NO_CARD = -1 << 2 * WIDTH


class Habits:
    def __init__(self, weights: Weights, players: int) -> None:
        self._weights = weights
        self._players = players
        self._summed = Lazy(self._sum_rows)
        self._rows: Lazy[Situation, Lazy[int, Mapping[str, float]]] = Lazy(
            lambda situation: Lazy(lambda card: self._summed[circumstances(situation, card, players)])
        )
        self._favourites: Lazy[Situation, Lazy[int, int]] = Lazy(
            lambda situation: Lazy(partial(self._favourite, situation))
        )
        self._odds: Lazy[Situation, Lazy[int, float]] = Lazy(
            lambda situation: Lazy(partial(self._total_odds, situation))
        )

    def pick(self, situation: Situation, cards: int, out: int) -> int:
        """The most appealing of the cards."""
        best, sight = self._favourites[situation], cards | out << WIDTH
        if situation[0] == "follow":
            return best[cards | (out & SUIT_OF[cards & -cards]) << WIDTH] & ALL
        return ALL & max(
            best[sight & SPADES], best[sight & CLUBS], best[sight & DIAMONDS], best[sight & HEARTS]
        )

    def chance(self, situation: Situation, cards: int, out: int, card: int) -> float:
        """How likely a player with these habits is to choose this one of the cards."""
        odds, sight = self._odds[situation], cards | out << WIDTH
        total = odds[sight & SPADES] + odds[sight & CLUBS] + odds[sight & DIAMONDS] + odds[sight & HEARTS]
        return exp(self.appeal(situation, cards, out, card) / UNIT) / total

    def appeal(self, situation: Situation, cards: int, out: int, card: int) -> float:
        suit = SUIT_OF[card]
        return sum(map(self._rows[situation][card].__getitem__, traits(card, cards & suit, out & suit)))

    def _favourite(self, situation: Situation, sight: int) -> int:
        """A suit's best card, with its appeal in the bits above it so that `max` can compare suits."""
        cards, out = sight & ALL, sight >> WIDTH
        ranked = (round(self.appeal(situation, cards, out, card)) << WIDTH | card for card in bits(cards))
        return max(ranked, default=_NO_CARD)

    def _total_odds(self, situation: Situation, sight: int) -> float:
        cards, out = sight & ALL, sight >> WIDTH
        return sum(exp(self.appeal(situation, cards, out, card) / UNIT) for card in bits(cards))

    def _sum_rows(self, names: tuple[str, ...]) -> Mapping[str, float]:
        total: Counter[str] = Counter()
        for name in names:
            total.update(self._weights.get(name, {}))
        return total


@cache
def usual_habits(players: int) -> Habits:
    """How rule-of-thumb players play: what is expected of the others."""
    return _load("usual", players)


@cache
def own_habits(players: int) -> Habits:
    """The habits that do best against the usual ones: what the hard player expects of itself."""
    return _load("own", players)


def _load(name: str, players: int) -> Habits:
    return Habits(json.loads((files(__package__) / f"{name}_habits.json").read_bytes()), players)
