"""Cards as bits in arrays of integers. A suit has a byte of its own, and a card's `place` is its bit."""

import numpy as np
from numpy.typing import NDArray

from games.engine import PACK, Card, Cards, Conventions, Marriage, Rank, Suit

Ints = NDArray[np.int32]
Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]

SUITS, RANKS, PLACES = len(Suit), len(Rank), 32


def place_of(card: Card) -> int:
    suit, rank = divmod(card.index, RANKS)
    return 8 * suit + rank


def mask_of(cards: Cards) -> int:
    return sum((cards.mask >> RANKS * suit & 0x3F) << 8 * suit for suit in range(SUITS))


def cards_of(mask: int) -> Cards:
    return Cards.collect(card for card in PACK if mask >> place_of(card) & 1)


CARD = {place_of(card): card for card in PACK}
ALL = mask_of(PACK)
NINES, ACES = mask_of(PACK.of(Rank.NINE)), mask_of(PACK.of(Rank.ACE))


def _by_place(values: dict[Card, int]) -> Ints:
    table = np.zeros(PLACES, np.int32)
    table[[place_of(card) for card in values]] = list(values.values())
    return table


BIT = _by_place({card: 1 << place_of(card) for card in PACK})
POINTS = _by_place({card: card.points for card in PACK})
SUIT = _by_place({card: mask_of(PACK.of(card.suit)) for card in PACK})
HIGHER = SUIT & -2 * BIT
# The marriage that a card belongs to, and its points.
MARRIAGE = _by_place({card: mask_of(each.cards) for each in Marriage for card in each.cards})
MARRIAGE_POINTS = _by_place({card: each.points for each in Marriage for card in each.cards})
_MARRIAGES = np.array([(mask_of(each.cards), each.points) for each in Marriage], np.int32).T


def by_suit(masks: Ints) -> NDArray[np.uint8]:
    """The six bits of each suit, on a new last axis."""
    return np.ascontiguousarray(masks, "<i4").view(np.uint8).reshape(*masks.shape, SUITS)


def by_card(masks: Ints) -> NDArray[np.uint8]:
    """One or zero for each place, on a new last axis."""
    return np.unpackbits(by_suit(masks).ravel(), bitorder="little").reshape(*masks.shape, PLACES)


def lowest_place(masks: Ints) -> Ints:
    return np.asarray(np.bitwise_count((masks & -masks) - 1), np.int32)


def points_in(masks: Ints) -> Ints:
    return by_card(masks) @ POINTS


def marriage_points(hands: Ints, conventions: Conventions) -> Ints:
    cards, points = _MARRIAGES if conventions.ace_marriage else _MARRIAGES[:, :-1]
    total: Ints = (hands[..., None] & cards == cards) @ points
    return total


def dealers_points(talons: Ints, conventions: Conventions) -> Ints:
    """What a talon is worth to a dealer who sits the deal out."""
    ace = conventions.rules.dealers_ace
    cards = ace * np.bitwise_count(talons & ACES).astype(np.int32) if ace else points_in(talons)
    return cards + marriage_points(talons, conventions)


def ceiling(hands: Ints, conventions: Conventions) -> Ints:
    """The highest bid or raise that the rules allow."""
    rules, marriages = conventions.rules, marriage_points(hands, conventions)
    if rules.marriage_cap:
        return np.minimum(rules.card_points + marriages, rules.highest_bid)
    return np.where(marriages, rules.highest_bid, rules.card_points)


def may_redeal(hands: Ints, conventions: Conventions) -> Flags:
    """Whether a hand gives the right to a redeal."""
    has_nines: Flags = hands & NINES == NINES
    return conventions.redeal & (has_nines | (points_in(hands) < conventions.rules.poor_hand))


def stands_still(contracts: Ints, on_barrel: Flags | bool, conventions: Conventions) -> Flags:
    is_forced: Flags = contracts == conventions.rules.barrel_contract
    return is_forced & on_barrel & conventions.rules.standstill
