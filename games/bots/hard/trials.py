"""Trying moves on guessed deals. Each phase has a trial, and all moves are tried on the same guesses."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from games.engine import Cards, Move, Verb, View, marriages_in

from .evidence import Evidence
from .guessing import guess_hands
from .habits import Habits, own_habits, usual_habits
from .masks import Lazy, bit
from .playout import TRICK, play_out
from .prospects import Aim
from .settling import Terms
from .stakes import stakes_of


class Trial(ABC):
    """`rounds` are the numbers of guesses after which the moves are compared; `effort` multiplies them."""

    ROUNDS: tuple[int, ...]

    def __init__(self, view: View, aim: Aim, luck: Random, effort: float = 1) -> None:
        assert view.seat is not None
        self.view, self.seat, self.luck = view, view.seat, luck
        self.rounds = [round(count * effort) for count in self.ROUNDS]
        self.stakes = stakes_of(view.standing, view.conventions, view.seat, aim)
        self.prepare()

    @abstractmethod
    def prepare(self) -> None:
        """Guess the deals."""

    @abstractmethod
    def values(self, move: Move, count: int) -> Sequence[float]:
        """What a legal move is worth on each of the first `count` guesses."""

    def candidates(self) -> Sequence[Move]:
        """The moves worth trying."""
        return self.view.legal

    def gain(self, move: Move, *, over: Move) -> float:
        """How much more one move is worth than another, on all the guesses."""
        count = self.rounds[-1]
        return (sum(self.values(move, count)) - sum(self.values(over, count))) / count

    def swing(self) -> float:
        """What it is worth to this seat whether the standing bid is made."""
        bidder, bid = self.view.auction.bidder, self.view.auction.bid
        seats = (bidder, *self.view.standing.after(bidder))
        worth, defenders = self.stakes.played[Terms(seats, bid)], [TRICK] * (len(seats) - 1)
        return abs(worth([TRICK + 2 * bid, *defenders]) - worth([TRICK, *defenders]))

    def habits(self, seats: Sequence[int]) -> list[Habits]:
        return [(own_habits if seat == self.seat else usual_habits)(len(seats)) for seat in seats]

    def terms(self, seats: tuple[int, ...], contract: int, talon: int, *, is_dark: bool) -> Terms:
        if self.view.standing.resting is None:
            return Terms(seats, contract, is_dark)
        cards, conventions = Cards(talon), self.view.conventions
        points = cards.points + sum(marriage.points for marriage in marriages_in(cards, conventions))
        return Terms(seats, contract, is_dark, conventions.rounded(points))


class PlayTrial(Trial):
    ROUNDS = (16, 32, 64, 144)

    def prepare(self) -> None:
        view, evidence = self.view, Evidence(self.view)
        assert view.contract is not None
        self._guesses = guess_hands(evidence, self.luck)
        habits = self.habits(evidence.seats)
        terms = self.terms(evidence.seats, view.contract, view.talon.mask, is_dark=view.is_dark)
        worth = self.stakes.played[terms]
        self._values: Lazy[int, Lazy[tuple[int, ...], float]] = Lazy(
            lambda card: Lazy(lambda hands: worth(play_out(evidence.position, hands, habits, card)))
        )

    def values(self, move: Move, count: int) -> Sequence[float]:
        if move.verb is Verb.REDEAL:
            return [self.stakes.redealt] * count
        return list(map(self._values[bit(move.card)].__getitem__, self._guesses.first(count)))
