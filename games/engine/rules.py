"""The numbers that a game is played by, which follow from its conventions."""

from dataclasses import dataclass
from math import ceil

from .cards import PACK, Card, Cards
from .marriages import Marriage

LOSING_SCORE = -1000


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """Read these from `view.rules` or `conventions.rules`. No convention changes those with a default."""

    marriages: tuple[Marriage, ...]
    marriage_cap: bool
    # How many tricks are played before a marriage may be declared.
    tricks_before_marriage: int
    rounding: int
    # What each opponent gets for a concession, if not half the bid.
    flat_concession: int | None
    dump_truck: int | None
    last_deal: int

    card_points: int = PACK.points
    opening_bid: int = 100
    dark_bid: int = 120
    highest_bid: int = 300
    bid_step: int = 5
    # Fewer points than these give a right to a redeal.
    poor_hand: int = 14
    poor_talon: int = 5
    # Bolts, barrel attempts, falls and concessions are all counted in threes.
    strikes: int = 3
    penalty: int = 120
    barrel: int = 880
    barrel_contract: int = 121
    # Nobody else scores while the barrel's contract is played.
    standstill: bool = True
    losing_score: int = LOSING_SCORE

    @property
    def below_barrel(self) -> int:
        return self.barrel - self.penalty

    def next_bid(self, bid: int) -> int:
        return (bid // self.bid_step + 1) * self.bid_step

    def ceiling(self, hand: Cards) -> int:
        """The highest bid or raise that a hand allows."""
        marriages = sum(marriage.points for marriage in self.marriages if marriage.cards in hand)
        if not marriages or self.marriage_cap:
            return min(self.highest_bid, self.card_points + marriages)
        return self.highest_bid

    def amounts_above(self, bid: int, hand: Cards) -> range:
        """The higher bids or contracts that this hand may name."""
        return range(self.next_bid(bid), self.ceiling(hand) + 1, self.bid_step)

    def declared_by(self, lead: Card, hand: Cards, *, tricks_done: int) -> Marriage | None:
        """The marriage that leading this card from this hand declares, if any."""
        if tricks_done < self.tricks_before_marriage:
            return None
        return next((each for each in self.marriages if lead in each.cards and each.cards in hand), None)

    def stands_still(self, contract: int, *, on_barrel: bool) -> bool:
        """Whether the others score nothing while a declarer plays this contract."""
        return self.standstill and on_barrel and contract == self.barrel_contract

    def concession_share(self, bid: int) -> int:
        """Half the bid is rounded up to fives."""
        return self.flat_concession or ceil(bid / 2 / 5) * 5

    def rounded(self, points: int) -> int:
        return (points + self.rounding // 2) // self.rounding * self.rounding
