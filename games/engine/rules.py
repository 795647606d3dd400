"""The numbers that a game is played by, which follow from its conventions."""

from dataclasses import dataclass
from math import ceil

from .cards import PACK, Card, Cards, Rank
from .marriages import Marriage
from .tricks import Trick, playable

LOSING_SCORE = -1000
WINNING_SCORE = 1000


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
    bid_step: int
    # Fewer points than these give a right to a redeal.
    poor_hand: int
    must_trump: bool
    must_overtake: bool
    # From this score on, only a declarer scores. A game has a lock or a barrel.
    lock: int | None
    barrel_contract: int
    has_open_barrel: bool
    # Nobody else scores while the barrel's forced contract is played.
    standstill: bool
    has_bomb: bool
    # What the player on the hundred must play in a golden deal, if it has no auction.
    golden_contract: int | None
    # What a resting dealer gets for each ace in the talon, if not its card points.
    dealers_ace: int | None

    card_points: int = PACK.points
    opening_bid: int = 100
    dark_bid: int = 120
    highest_bid: int = 300
    poor_talon: int = 5
    # Bolts, barrel attempts, falls and concessions are all counted in threes.
    strikes: int = 3
    penalty: int = 120
    barrel: int = 880
    losing_score: int = LOSING_SCORE
    winning_score: int = WINNING_SCORE

    @property
    def has_barrel(self) -> bool:
        return self.lock is None

    @property
    def goal(self) -> int:
        """The lowest score that wins."""
        return self.barrel + self.barrel_contract if self.has_barrel else self.winning_score

    @property
    def highest_score(self) -> int:
        """In a game that is not over."""
        return self.barrel if self.has_barrel else self.winning_score - 1

    @property
    def below_barrel(self) -> int:
        return self.barrel - self.penalty

    def is_locked(self, score: int) -> bool:
        return self.lock is not None and score >= self.lock

    def next_bid(self, bid: int) -> int:
        return (bid // self.bid_step + 1) * self.bid_step

    def ceiling(self, hand: Cards) -> int:
        """The highest bid or raise that a hand allows."""
        marriages = self._marriage_points(hand)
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

    def playable(self, hand: Cards, trick: Trick) -> Cards:
        return playable(hand, trick, must_overtake=self.must_overtake, must_trump=self.must_trump)

    def stands_still(self, contract: int, *, on_barrel: bool) -> bool:
        """Whether the others score nothing while a declarer plays this contract."""
        return self.standstill and on_barrel and contract == self.barrel_contract

    def concession_share(self, bid: int) -> int:
        """Half the bid is rounded up to fives."""
        return self.flat_concession or ceil(bid / 2 / 5) * 5

    def bomb_share(self, players: int) -> int:
        """What each of the others gets for a bomb that is not its player's first."""
        return 40 if players == 4 else 60

    def dealers_points(self, talon: Cards) -> int:
        """What the talon is worth to a dealer who sits the deal out."""
        cards = self.dealers_ace * len(talon.of(Rank.ACE)) if self.dealers_ace else talon.points
        return cards + self._marriage_points(talon)

    def rounded(self, points: int) -> int:
        return (points + self.rounding // 2) // self.rounding * self.rounding

    def _marriage_points(self, cards: Cards) -> int:
        return sum(marriage.points for marriage in self.marriages if marriage.cards in cards)
