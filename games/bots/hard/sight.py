"""What the player on turn knows of a deal, as rows of the tables that a network has learned."""

from __future__ import annotations

from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .masks import ALL, RANKS, SUITS, Ints, by_suit
from .playout import DECLARER, ROLES, Playouts


class Act(IntEnum):
    LEAD = 0
    SECOND = 1
    THIRD = 2
    FIRST_GIFT = 3
    SECOND_GIFT = 4
    CONTRACT = 5
    BID = 6


# Each card of a suit is in hand, in some other set, or in neither.
HOLDINGS = 3**RANKS
_IN_BASE_THREE = np.array([int(f"{bits:b}", 3) for bits in range(2**RANKS)], np.int32)
# The networks count points in steps of this size, and no further than this many.
STEP = 5
MOST_STEPS = 60

# How many rows each table has.
SUIT_TABLES = (HOLDINGS, HOLDINGS, HOLDINGS, SUITS * 2 * 2 * (RANKS + 1))
DEAL_TABLES = (2 * len(Act) * ROLES * ROLES, 11 * 6, 2 * 2 * 2 * 2**ROLES, MOST_STEPS + 1, MOST_STEPS + 1)
_SUIT_STARTS = np.array([0, *accumulate(SUIT_TABLES[:-1])], np.int32)[:, None, None]
_DEAL_STARTS = np.array([0, *accumulate(DEAL_TABLES[:-1])], np.int32)[:, None]
_EACH_SUIT = np.arange(SUITS, dtype=np.int32)


class Sight(NamedTuple):
    """`suits` goes by table, deal and suit; `whole` by table and deal."""

    suits: Ints
    whole: Ints

    def only(self, columns: NDArray[np.intp]) -> Sight:
        return Sight(self.suits.take(columns, axis=1), self.whole.take(columns, axis=1))


def sight_of(deals: Playouts) -> Sight:
    """For giving or playing a card."""
    # The networks know no second gift in a game for two, so each card is laid aside like a first.
    gift = Act.FIRST_GIFT if deals.lays_aside else Act.FIRST_GIFT + deals.given
    act = Act(gift if deals.is_giving else deals.played % deals.players)
    return Sight(_suits(deals), _whole(deals, act, deals.contract))


def sight_of_hand(deals: Playouts, act: Act) -> Sight:
    """For judging the first hand. That is done for every amount at once, so the standing bid is left out."""
    return Sight(_suits(deals), _whole(deals, act, np.zeros_like(deals.contract)))


def _suits(deals: Playouts) -> Ints:
    hand, *_, next_lacks, third_lacks = deals.on_turn()
    following = (deals.role + 1) % deals.players
    out = (np.bitwise_or.reduce(deals.hands) if deals.played else ALL) ^ hand
    if deals.lays_aside:
        # To the declarer, those cards are as good as played.
        out &= ~next_lacks
    with_next = out & ~(deals.of_role(deals.lacks, following) | next_lacks)
    third = ROLES - deals.role - following
    with_third = out & ~(deals.of_role(deals.lacks, third) | third_lacks)

    suits = by_suit(np.array([out, with_next, with_third, hand, deals.trump, deals.led, deals.beaters]))
    rows = _IN_BASE_THREE.take(suits[:4])
    rows[:3] += 2 * rows[3]
    trump, led, beaters = suits[4:]
    rows[3] = _EACH_SUIT + (4 * (trump & 1) + 8 * (led & 1) + 16 * np.bitwise_count(beaters))
    return rows + _SUIT_STARTS


def _whole(deals: Playouts, act: Act, contract: Ints) -> Ints:
    needed = contract - deals.points[DECLARER]
    first, second, third = np.minimum(deals.tricks, 1)
    has_tricks = first + 2 * second + 4 * third
    is_stranger = _is_stranger(deals, act)
    rows = [
        ((deals.players - 2) * len(Act) + act) * ROLES**2 + deals.role * ROLES + deals.winner,
        deals.played // deals.players * 6 + np.minimum(deals.pot // 4, 5),
        is_stranger + 2 * deals.stands_still(contract) + 4 * deals.may_declare + 8 * has_tricks,
        _steps(-(-needed // STEP)),
        _steps((deals.unwon - needed) // STEP + 2 * MOST_STEPS // 3),
    ]
    return np.array(rows, np.int32) + _DEAL_STARTS


def _is_stranger(deals: Playouts, act: Act) -> Ints:
    """The networks know two styles. An expert counts as a stranger in the auction, and else as `medium`."""
    is_stranger: Ints = np.minimum(deals.style, 1) if act is Act.BID else deals.style % 2
    return is_stranger


def _steps(count: Ints) -> Ints:
    return np.minimum(np.maximum(count, 0), MOST_STEPS)
