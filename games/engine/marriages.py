"""Marriages: the king and queen of a suit or, by convention, four aces."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING

from .cards import PACK, Cards, Rank, Suit

if TYPE_CHECKING:
    from .conventions import Conventions


class Marriage(Enum):
    SPADES = (Suit.SPADES, 40)
    CLUBS = (Suit.CLUBS, 60)
    DIAMONDS = (Suit.DIAMONDS, 80)
    HEARTS = (Suit.HEARTS, 100)
    ACES = (None, 200)

    __hash__ = object.__hash__

    def __init__(self, suit: Suit | None, points: int) -> None:
        self.suit = suit
        self.points = points
        self.cards = (PACK.of(Rank.KING) | PACK.of(Rank.QUEEN)).of(suit) or PACK.of(Rank.ACE)


def marriages_in(hand: Cards, conventions: Conventions) -> tuple[Marriage, ...]:
    """The marriages that a hand holds, cheapest first."""
    return tuple(marriage for marriage in conventions.rules.marriages if marriage.cards in hand)
