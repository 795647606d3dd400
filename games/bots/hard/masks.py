"""Cards as plain integers, for speed: a card is one bit, as in `Cards.mask`, and a hand is their sum."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from games.engine import PACK, Card, Cards, Marriage, Rank, Suit

K = TypeVar("K")
V = TypeVar("V")


class Lazy(dict[K, V]):
    """A table that fills itself on demand. A hit costs half as much as one of `functools.cache`."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self.compute = compute

    def __missing__(self, key: K) -> V:
        value = self[key] = self.compute(key)
        return value


def bit(card: Card) -> int:
    return 1 << card.index


def bits(mask: int) -> Iterator[int]:
    """Each card of a mask, in the cards' order."""
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


ALL = PACK.mask
WIDTH = len(PACK)
NO_SUIT = 0
SUITS = tuple(PACK.of(suit).mask for suit in Suit)
NINES, QUEENS, ACES = (PACK.of(rank).mask for rank in (Rank.NINE, Rank.QUEEN, Rank.ACE))

CARD = {bit(card): card for card in PACK}
POINTS = {bit(card): card.points for card in PACK}
SUIT_OF = {bit(card): PACK.of(card.suit).mask for card in PACK}
# BEATERS[trump][card] are the cards that take over a trick which `card` is winning.
BEATERS = {
    PACK.of(trump).mask: {
        bit(best): Cards.collect(card for card in PACK if card.beats(best, trump)).mask for best in PACK
    }
    for trump in (None, *Suit)
}
HIGHER = BEATERS[NO_SUIT]
# MARRIAGE_OF[card] is the marriage that the card belongs to, and its points.
MARRIAGE_OF = {bit(card): (each.cards.mask, each.points) for each in Marriage for card in each.cards}

_HALF = SUITS[0] | SUITS[1]
_POINTS_IN: Lazy[int, int] = Lazy(lambda mask: Cards(mask).points)


def points_in(mask: int) -> int:
    return _POINTS_IN[mask & _HALF] + _POINTS_IN[mask & ~_HALF]


def married_queens(hand: int) -> int:
    """The queens whose king, the next bit up, is in the hand too."""
    return hand & hand >> 1 & QUEENS
