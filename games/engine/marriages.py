"""Marriages: the king and queen of a suit or, by convention, four aces."""

from __future__ import annotations

from enum import Enum

from .cards import PACK, Card, Cards, Rank, Suit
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


_WITH_ACES = tuple(Marriage)
_WITHOUT_ACES = tuple(marriage for marriage in Marriage if marriage.suit)


def marriages_in(hand: Cards, conventions: Conventions) -> tuple[Marriage, ...]:
    """The marriages that a hand holds, cheapest first."""
    known = _WITH_ACES if conventions.ace_marriage else _WITHOUT_ACES
    return tuple(marriage for marriage in known if marriage.cards in hand)


def declared_by(lead: Card, hand: Cards, *, tricks_done: int, conventions: Conventions) -> Marriage | None:
    """The marriage that leading this card from this hand declares, if any."""
    if tricks_done == 0 and not conventions.first_lead_marriage:
        return None
    return next((marriage for marriage in marriages_in(hand, conventions) if lead in marriage.cards), None)
