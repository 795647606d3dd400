"""Trying moves on guessed deals. Each phase has a trial, and all moves are tried on the same guesses."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import Move, Verb, View

from .evidence import Evidence
from .guessing import STYLES, guess_play
from .habits import fitted_habits
from .masks import Floats, Ints, place_of
from .playout import Playouts
from .prospects import Aim
from .stakes import Stakes


class Plan(NamedTuple):
    """A move and what is to follow it: after a bid the last bid, after a give the contract or a way out."""

    move: Move
    sequel: Move | None = None


class Trial(ABC):
    """`rounds` are the numbers of guesses after which the plans are compared; `effort` multiplies them.

    `styles` are those expected of the others.
    """

    ROUNDS: tuple[int, ...]
    # A plan's hunch, where it has one, counts for as much as this many guesses.
    TRUST = 0
    # The efforts of further trials, for plans that the rounds have not told apart.
    OVERTIME: tuple[float, ...] = ()

    def __init__(self, view: View, aim: Aim, luck: Random, effort: float = 1, styles: Ints = STYLES) -> None:
        assert view.seat is not None
        self.view, self.seat, self.habits = view, view.seat, fitted_habits(view.conventions)
        self.styles = styles
        self.luck = np.random.default_rng(luck.getrandbits(64))
        self.rounds = [round(count * effort) for count in self.ROUNDS]
        self.stakes = Stakes.of(view, aim)
        self.bid = np.array([view.auction.bid], np.int32)
        # On an open barrel, little hangs on a contract that is too small to win.
        least = view.rules.barrel_contract if view.auction.bidder == view.standing.barrel_seat else 0
        self.swing = self.stakes.swing(np.maximum(self.bid, least))
        self.hunches: defaultdict[Plan, float] = defaultdict(float)
        self._values: defaultdict[Plan, Floats] = defaultdict(lambda: np.empty(0))
        self.prepare()

    @abstractmethod
    def prepare(self) -> None:
        """Guess the deals."""

    @abstractmethod
    def try_out(self, plans: Sequence[Plan], guesses: NDArray[np.intp]) -> Floats:
        """What each plan is worth on each of these guesses."""

    def plans(self, move: Move) -> list[Plan]:
        return [Plan(move)]

    def candidates(self) -> list[Plan]:
        """The plans worth trying."""
        return [plan for move in self.view.legal for plan in self.plans(move)]

    def values(self, plans: Sequence[Plan], count: int) -> Floats:
        """What each plan is worth on each of the first `count` guesses."""
        known = self._values
        for done in {len(known[plan]) for plan in plans if len(known[plan]) < count}:
            behind = [plan for plan in plans if len(known[plan]) == done]
            for plan, values in zip(behind, self.try_out(behind, np.arange(done, count)), strict=True):
                known[plan] = np.append(known[plan], values)
        return np.array([known[plan][:count] for plan in plans])

    def gain(self, move: Move, *, over: Move) -> float:
        """How much more one move is worth than another, on all the guesses."""
        plans, others = self.plans(move), self.plans(over)
        means = self.values(plans + others, self.rounds[-1]).mean(axis=1)
        return float(means[: len(plans)].max() - means[len(plans) :].max())

    def _unplayed(self, move: Move) -> float:
        return self.stakes.unplayed(move.verb, self.bid).item()


class TalonTakenTrial(Trial):
    """After the auction, a guess is a deal that is ready to be played on."""

    def prepare(self) -> None:
        self._guesses = guess_play(Evidence(self.view), self.rounds[-1], self.luck, self.styles)

    def _after(self, moves: Sequence[Move], guesses: NDArray[np.intp]) -> Playouts:
        """The guesses over again for each move, with its cards given or played."""
        deals = self._guesses[np.tile(guesses, len(moves))]
        is_quiet = np.repeat([move.verb is Verb.QUIET for move in moves], len(guesses))
        for cards in zip(*(move.cards for move in moves), strict=True):
            deals.move(np.repeat([place_of(card) for card in cards], len(guesses)), is_quiet=is_quiet)
        return deals
