"""The auction."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple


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
