"""The pack of 24 cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from functools import lru_cache

from .errors import InvalidCard, quoted


class Suit(Enum):
    SPADES = "S"
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"

    # Members are singletons, and Enum's own hash is written in Python.
    __hash__ = object.__hash__

    def __str__(self) -> str:
        return self.name.lower()


class Rank(StrEnum):
    """From low to high. Compare cards, not ranks: these sort as letters."""

    NINE = "9"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    TEN = "T"
    ACE = "A"


RANK_POINTS = dict(zip(Rank, (0, 2, 3, 4, 10, 11), strict=True))
_SUIT_SIGNS = str.maketrans("♠♣♦♥♤♧♢♡", "SCDHSCDH", "\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}")


@dataclass(frozen=True, slots=True, order=True, repr=False)
class Card:
    """Cards sort by suit, then from low to high."""

    rank: Rank = field(compare=False)
    suit: Suit = field(compare=False)
    index: int = field(init=False)
    code: str = field(init=False, compare=False)

    def __post_init__(self) -> None:
        index = list(Suit).index(self.suit) * len(Rank) + list(Rank).index(self.rank)
        object.__setattr__(self, "index", index)
        object.__setattr__(self, "code", self.rank.value + self.suit.value)

    @staticmethod
    def parse(text: str) -> Card:
        """Read `QH`, `qh`, `10♥` and the like."""
        card = _BY_CODE.get(text.strip().upper().translate(_SUIT_SIGNS).replace("10", "T"))
        if card is None:
            raise InvalidCard(f"{quoted(text)} is not a card: a rank (9 J Q K T A), then a suit (S C D H)")
        return card

    @property
    def points(self) -> int:
        return RANK_POINTS[self.rank]

    def beats(self, best: Card, trump: Suit | None) -> bool:
        """Whether this card takes over a trick that `best` is winning."""
        return self.index > best.index if self.suit is best.suit else self.suit is trump

    def __str__(self) -> str:
        return self.code

    def __repr__(self) -> str:
        return f"<Card {self}>"


_ALL = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
_BY_CODE = {str(card): card for card in _ALL}
_MASKS: dict[Suit | Rank | None, int] = {
    kind: sum(1 << card.index for card in _ALL if kind in (card.suit, card.rank))
    for kind in (*Suit, *Rank, None)
}


@lru_cache(maxsize=4096)
def _cards_in(mask: int) -> tuple[Card, ...]:
    return tuple(card for card in _ALL if mask >> card.index & 1)


@dataclass(frozen=True, slots=True, repr=False)
class Cards:
    """A set of cards, iterated in the cards' order. Bit `card.index` of `mask` stands for a card."""

    mask: int = 0

    @classmethod
    def collect(cls, cards: Iterable[Card]) -> Cards:
        return cls(sum({1 << card.index for card in cards}))

    @classmethod
    def parse(cls, text: str) -> Cards:
        """Read cards that are set apart by spaces."""
        cards = cls()
        for card in map(Card.parse, text.split()):
            if card in cards:
                raise InvalidCard(f"{card} appears twice")
            cards |= card
        return cards

    def of(self, kind: Suit | Rank | None) -> Cards:
        """The cards of one suit or rank. None, the trump of a deal without one, has no cards."""
        return Cards(self.mask & _MASKS[kind])

    @property
    def points(self) -> int:
        return sum(card.points for card in self)

    def __or__(self, other: Cards | Card) -> Cards:
        return Cards(self.mask | _mask(other))

    def __and__(self, other: Cards | Card) -> Cards:
        return Cards(self.mask & _mask(other))

    def __sub__(self, other: Cards | Card) -> Cards:
        return Cards(self.mask & ~_mask(other))

    def __contains__(self, other: Cards | Card) -> bool:
        return not _mask(other) & ~self.mask

    def __iter__(self) -> Iterator[Card]:
        return iter(_cards_in(self.mask))

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __str__(self) -> str:
        return " ".join([card.code for card in _cards_in(self.mask)])

    def __repr__(self) -> str:
        return f"<Cards {self}>"


def _mask(cards: Cards | Card) -> int:
    return cards.mask if isinstance(cards, Cards) else 1 << cards.index


PACK = Cards.collect(_ALL)
