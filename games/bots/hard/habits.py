"""Instant play by habit, for the play-outs and for reading the others.

The `usual` network foretells rule-of-thumb players. The `own` network has learned to beat them, and
stands for an expert opponent too. Where a trick must be overtaken, `overtaking` takes the place of `own`.
"""

from enum import IntEnum
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import Conventions

from .masks import PLACES, Floats, Ints, by_card, ceiling, lowest_place, marriage_points
from .network import AMOUNTS, Network
from .playout import DECLARER, Playouts
from .sight import STEP, Act, sight_of, sight_of_hand


class Style(IntEnum):
    """The others play like `medium`, like any of many rules of thumb, or like the hard player itself."""

    MEDIUM = 0
    STRANGER = 1
    EXPERT = 2


# The others choose at random, as their odds say. A guess has the same whims for every move tried on it.
_WHIMS = np.random.RandomState(0).gumbel(size=(4093, PLACES)).astype(np.float32)
_ILLEGAL = np.float32(-1000)
# How much the logarithm of the odds of a bid falls with each step.
PER_STEP = 1.5
# An expert bluffs and lies in wait, so the odds of its bids follow the usual ones only loosely.
EXPERT_KEENNESS, EXPERT_CANDOUR, EXPERT_PER_STEP = 1.1, 0.18, 0.25
# It names a contract about this near to the one that habit would.
EXPERT_SPREAD = 5


class Habits(NamedTuple):
    usual: Network
    own: Network

    def pick(self, deals: Playouts) -> Ints:
        """The card that the player on turn gives or plays."""
        legal = deals.legal()
        places, has_choice = lowest_place(legal), legal & legal - 1 != 0
        if not has_choice.any():
            return places
        is_expert = (deals.role != deals.own_role) & (deals.style == Style.EXPERT)
        sight, is_own = sight_of(deals), (deals.role == deals.own_role) | is_expert
        if len(own := np.flatnonzero(has_choice & is_own)):
            appeal = self.own.appeal(sight.only(own))
            if len(experts := np.flatnonzero(is_expert[own])):
                appeal[experts] += _whims(deals, own[experts])
            places[own] = among(legal[own], appeal).argmax(axis=1)
        if len(others := np.flatnonzero(has_choice & ~is_own)):
            appeal = self.usual.appeal(sight.only(others))
            appeal += _whims(deals, others)
            places[others] = among(legal[others], appeal).argmax(axis=1)
        return places

    def give(self, deals: Playouts) -> None:
        while deals.is_giving:
            deals.move(self.pick(deals))

    def play_out(self, deals: Playouts) -> None:
        while not deals.is_over:
            deals.move(self.pick(deals))

    def willingness(self, deals: Playouts, act: Act, *, bolder: int = 0) -> Floats:
        """The chance that the holder of the first hand would bid or raise to each of `AMOUNTS`."""
        is_allowed = ceiling(deals.hands[DECLARER], deals.conventions)[:, None] >= AMOUNTS
        odds = self.usual.amounts(sight_of_hand(deals, act))
        if len(experts := np.flatnonzero(deals.style == Style.EXPERT)):
            odds[experts] = self._expert_odds(deals[experts], act, odds[experts])
        chances = _chance(_raised(odds, bolder // STEP) if bolder else odds) * is_allowed
        chances[:, 0] = 1
        return np.minimum.accumulate(chances, axis=1)

    def _expert_odds(self, deals: Playouts, act: Act, usual: Floats) -> Floats:
        if act is Act.BID:
            steps = np.arange(len(AMOUNTS)) - 1
            return EXPERT_KEENNESS + EXPERT_CANDOUR * usual - EXPERT_PER_STEP * steps
        best = AMOUNTS[((2 * self.chances_to_make(deals) - 1) * AMOUNTS).argmax(axis=1)]
        return np.asarray((best[:, None] + STEP - AMOUNTS) / EXPERT_SPREAD)

    def chances_to_make(self, deals: Playouts) -> Floats:
        """The hard player's chance to make each of `AMOUNTS` with the cards that it has kept."""
        most = deals.conventions.rules.card_points + marriage_points(deals.hands[DECLARER], deals.conventions)
        return _chance(self.own.amounts(sight_of_hand(deals, Act.CONTRACT))) * (most[:, None] >= AMOUNTS)


def fitted_habits(conventions: Conventions) -> Habits:
    return Habits(_load("usual"), _load("overtaking" if conventions.must_overtake else "own"))


def limit_of(willingness: Floats, draw: Floats) -> Ints:
    """How high each player goes, given a draw from 0 to 1 that is low for the bold."""
    steps: Ints = (willingness[:, 1:] > draw[:, None]).sum(axis=1)
    return AMOUNTS.take(steps)


def among(cards: Ints, appeal: Floats) -> Floats:
    return appeal + (1 - by_card(cards)) * _ILLEGAL


def shares(appeal: Floats) -> Floats:
    """The chances of the cards, from their appeal."""
    odds: Floats = np.exp(appeal - appeal.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def _whims(deals: Playouts, columns: NDArray[np.intp]) -> Floats:
    rows: Ints = deals.guess[columns] + 613 * (deals.given + deals.played)
    return _WHIMS.take(rows % len(_WHIMS), axis=0)


def _raised(odds: Floats, steps: int) -> Floats:
    """The odds of a player who goes so many steps further. Below the lowest bid they are extrapolated."""
    lower = np.arange(len(AMOUNTS)) - steps
    return odds[:, lower.clip(1)] + PER_STEP * (1 - lower).clip(0)


def _chance(odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(odds / 2)


@cache
def _load(name: str) -> Network:
    with (files(__package__) / f"{name}.npz").open("rb") as file:
        return Network(np.load(file))
