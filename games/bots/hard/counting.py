"""A glance at a hand: what a usual player would name on it, and how far they would bid."""

from math import exp

from games.engine import Conventions, Marriage
from games.engine.auction import CARD_POINTS, HIGHEST_BID
from games.engine.legality import POOR_HAND

from .masks import (
    ACES,
    HIGHER,
    MARRIAGE_OF,
    NINES,
    QUEENS,
    SUIT_OF,
    SUITS,
    Lazy,
    bits,
    married_queens,
    points_in,
)

# What the others throw under a winner.
UNDER_A_WINNER = 3
# A bidder's hopes: points from the talon and the small cards, and the shares of a marriage that is not sure.
HOPE_BY_PLAYERS = {2: 25, 3: 40}
WITHOUT_AN_ACE = 0.5
HALF_A_MARRIAGE = 0.08
# Players differ: this many points of count change the odds of a bid or a raise e times.
SPREAD = 7
# Some bids and raises make no sense at all.
WHIM = 0.005


def _winners(held: int) -> int:
    """The points of a suit's tricks from the top. Once the others have run out, every card wins."""
    out = SUIT_OF[held & -held] ^ held if held else 0
    winners = [card for card in bits(held) if not out & HIGHER[card]]
    cards = held if len(winners) >= out.bit_count() else sum(winners)
    return points_in(cards) + UNDER_A_WINNER * cards.bit_count()


def _marriage_points(queens: int) -> list[int]:
    return [MARRIAGE_OF[queen][1] for queen in bits(queens)]


_WINNERS = Lazy(_winners)
_DEAREST: Lazy[int, int] = Lazy(lambda queens: max(_marriage_points(queens), default=0))
_TOTAL: Lazy[int, int] = Lazy(lambda queens: sum(_marriage_points(queens)))
_SPADES, _CLUBS, _DIAMONDS, _HEARTS = SUITS


def sure_points(hand: int) -> int:
    """The tricks from the top, and the marriages that they let the hand declare."""
    if not hand & ACES:
        return 0
    tricks = _WINNERS[hand & _SPADES] + _WINNERS[hand & _CLUBS]
    tricks += _WINNERS[hand & _DIAMONDS] + _WINNERS[hand & _HEARTS]
    queens = married_queens(hand)
    # Under its ten and ace, two and three bits up, a marriage keeps the lead for another.
    keeping = queens & hand >> 2 & hand >> 3
    return tricks + _TOTAL[keeping] + _DEAREST[queens ^ keeping]


def bidding_limit(hand: int, players: int) -> float:
    queens = married_queens(hand)
    limit = (
        sure_points(hand) + HOPE_BY_PLAYERS[players] + HALF_A_MARRIAGE * _TOTAL[(hand ^ hand >> 1) & QUEENS]
    )
    return limit + WITHOUT_AN_ACE * (_TOTAL[queens] - (_DEAREST[queens] if hand & ACES else 0))


def ceiling(hand: int, conventions: Conventions) -> int:
    """The highest bid or raise that the rules allow the hand."""
    marriages = _TOTAL[married_queens(hand)]
    if conventions.ace_marriage and hand & ACES == ACES:
        marriages += Marriage.ACES.points
    return (
        HIGHEST_BID
        if marriages and not conventions.marriage_cap
        else min(HIGHEST_BID, CARD_POINTS + marriages)
    )


def is_poor(hand: int) -> bool:
    """Whether the hand may ask for a redeal, where the conventions have one."""
    return hand & NINES == NINES or points_in(hand) < POOR_HAND


def chance_to_reach(count: float, amount: int) -> float:
    """How likely a player whose hand counts this much is to be willing to name the amount."""
    return WHIM + (1 - 2 * WHIM) / (1 + exp((amount - count) / SPREAD))
