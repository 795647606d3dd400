"""The auction, and the limits that a hand puts on bids and contracts."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from .cards import PACK, Cards
from .conventions import Conventions
from .marriages import marriages_in

OPENING_BID = 100
DARK_BID = 120
BARREL_BID = 121
HIGHEST_BID = 300
STEP = 5
CARD_POINTS = PACK.points


class Call(NamedTuple):
    """A bid, or with no amount a pass."""

    seat: int
    amount: int | None


@dataclass(frozen=True, slots=True)
class Auction:
    """Every call so far, from the forced opening on; and the best of them."""

    calls: tuple[Call, ...]
    bidder: int
    bid: int

    @classmethod
    def opened(cls, seat: int, bid: int) -> Auction:
        return cls((Call(seat, bid),), seat, bid)

    @property
    def opening(self) -> Call:
        return self.calls[0]

    def add(self, seat: int, amount: int | None) -> Auction:
        calls = (*self.calls, Call(seat, amount))
        return Auction(calls, seat, amount) if amount else Auction(calls, self.bidder, self.bid)

    def has_passed(self, seat: int) -> bool:
        return (seat, None) in self.calls

    def amounts_above(self, hand: Cards, conventions: Conventions) -> range:
        """The multiples of 5 above the standing bid that this hand may name."""
        return range(self.next_bid, ceiling(hand, conventions) + 1, STEP)

    @property
    def next_bid(self) -> int:
        return self.bid // STEP * STEP + STEP


def ceiling(hand: Cards, conventions: Conventions) -> int:
    """The highest bid or raise that a hand allows."""
    marriages = marriages_in(hand, conventions)
    if not marriages or conventions.marriage_cap:
        return min(HIGHEST_BID, CARD_POINTS + sum(marriage.points for marriage in marriages))
    return HIGHEST_BID
