"""Counting a hand that is on lead: the points that it is sure of, and those that it may hope for."""

from functools import cache
from typing import NamedTuple

from games.engine import Cards, Marriage, Suit, View, marriages_in

from .memory import HIGHER

# The chances of getting the lead back for a marriage that cannot be declared at once.
WITH_AN_ENTRY = 0.7
WITH_TRUMPS_ONLY = 0.3
WITH_NO_SURE_TRICK = 0.1


class Hopes(NamedTuple):
    """The points that a hand takes on average beyond its sure ones. Fitted to deals between computers."""

    base: float
    per_promoted_card: float
    per_small_trump: float
    per_point_in_losers: float


HOPES_BY_OPPONENTS = {1: Hopes(-10, 1, 1, 0.9), 2: Hopes(6, 4, 5, 0.15)}


class Forecast(NamedTuple):
    sure: int
    likely: float


class Holding(NamedTuple):
    """One suit of a hand.

    `winners` take tricks from the top however the suit lies. `on_a_split` more do if it lies evenly, and
    `after_a_loss` more once its best card has been driven out.
    """

    winners: Cards
    on_a_split: int
    after_a_loss: int


def forecast(hand: Cards, out: Cards, view: View) -> Forecast:
    """What `hand` should take against the cards that are `out`, before any trumps are made."""
    opponents = 1 if view.standing.players == 2 else 2
    suits = {suit: _holding(hand.of(suit), out.of(suit)) for suit in Suit}
    winners = Cards(sum(holding.winners.mask for holding in suits.values()))
    losers = hand - winners
    # At worst, the opponents throw the cheapest cards in the pack under the winners.
    thrown = sorted(card.points for card in out)[: len(winners) * opponents]

    marriages = marriages_in(hand, view.conventions)
    declared = _sure_marriages(marriages, winners, view)
    trump = declared[-1].suit if declared else None
    waiting = [marriage for marriage in marriages if marriage.suit and marriage not in declared]

    hopes = HOPES_BY_OPPONENTS[opponents]
    in_tricks = (
        hopes.base
        + hopes.per_promoted_card * sum(each.on_a_split + each.after_a_loss for each in suits.values())
        + hopes.per_small_trump * len(losers.of(trump))
        + hopes.per_point_in_losers * losers.points
    )
    if trump is None:
        chance = WITH_NO_SURE_TRICK
    else:
        chance = WITH_AN_ENTRY if suits[trump].after_a_loss else WITH_TRUMPS_ONLY
    in_marriages = waiting[-1].points * chance if waiting else 0
    sure = winners.points + sum(thrown) + sum(marriage.points for marriage in declared)
    return Forecast(sure, likely=sure + max(0, in_tricks) + in_marriages)


def _sure_marriages(marriages: tuple[Marriage, ...], winners: Cards, view: View) -> list[Marriage]:
    """Once the first trick is won: every marriage that keeps the lead, and the dearest of the others."""
    keeping = [marriage for marriage in marriages if marriage.cards in winners]
    losing = [marriage for marriage in marriages if marriage not in keeping][-1:]
    if view.tricks or view.conventions.first_lead_marriage:
        return keeping + losing
    return [marriage for marriage in keeping + losing if winners - marriage.cards]


@cache
def _holding(cards: Cards, out: Cards) -> Holding:
    winners = _run(cards, out, falling=1)
    losers = cards - winners
    on_a_split = _run(cards, out, falling=2)
    after_a_loss = _run(cards - min(losers), out - max(out), falling=1) if losers else winners
    return Holding(winners, len(on_a_split - winners), len(after_a_loss - winners))


def _run(cards: Cards, out: Cards, *, falling: int) -> Cards:
    """The cards that win when led from the top, if so many of the lowest that are out fall under each."""
    winners = Cards()
    for card in sorted(cards, reverse=True):
        if out & HIGHER[card]:
            break
        winners |= card
        out = Cards.collect(sorted(out)[falling:])
    return winners
