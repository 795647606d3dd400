"""Deals that fit a seat's view, drawn more often the better they explain what the others have done."""

from collections.abc import Callable, Iterator
from itertools import accumulate, chain, cycle, islice, repeat
from math import prod
from random import Random
from typing import Generic, NamedTuple, TypeVar

from games.engine import View

from .evidence import Evidence, Hands
from .masks import ALL, Lazy, bits
from .reading import Bidder, Reading

T = TypeVar("T")

# So many deals are weighed before any is drawn, and then so many at most for each that is.
PILOT = 40
MOST_PER_GUESS = 6
# Up to this many possible deals are taken in turn, which is less noisy than at random.
FEW = 500


class Dealt(NamedTuple):
    """The cards before the talon is taken. `hands` go by seat."""

    hands: Hands
    talon: int


class Guesses(Generic[T]):
    """An endless row of guesses, made only as far as it is read."""

    def __init__(self, possible: Iterator[T], likelihood: Callable[[T], float]) -> None:
        self._source = _in_proportion((guess, likelihood(guess)) for guess in possible)
        self._made: list[T] = []

    def first(self, count: int) -> list[T]:
        self._made += islice(self._source, max(0, count - len(self._made)))
        return self._made[:count]


def guess_deals(view: View, luck: Random) -> Guesses[Dealt]:
    """Deals for the auction. In the dark, the seat's own hand is a guess too."""
    assert view.seat is not None
    own_seat, own, unseen = view.seat, view.hand.mask, list(bits(ALL ^ view.hand.mask))
    sizes = [0 if seat == own_seat and own else size for seat, size in enumerate(view.hand_sizes)]
    ends = list(accumulate(sizes))
    talon_size = 2 if view.standing.players == 2 else 3
    bidders = [Bidder(view, seat) for seat, size in enumerate(sizes) if size]

    def deals() -> Iterator[Dealt]:
        while True:
            luck.shuffle(unseen)
            hands = [sum(unseen[end - size : end]) for end, size in zip(ends, sizes, strict=True)]
            hands[own_seat] |= own
            yield Dealt(tuple(hands), sum(unseen[-talon_size:]))

    return Guesses(deals(), lambda dealt: prod(each.likelihood(dealt.hands[each.seat]) for each in bidders))


def guess_hands(evidence: Evidence, luck: Random) -> Guesses[Hands]:
    """The hands, by role, once the talon has been taken."""
    possible = evidence.possible_hands()
    in_turn = len(possible) <= FEW
    row = cycle(luck.sample(possible, len(possible))) if in_turn else map(luck.choice, repeat(possible))
    return Guesses(map(evidence.hands, row), Lazy(Reading(evidence).likelihood).__getitem__)


def _in_proportion(weighed: Iterator[tuple[T, float]]) -> Iterator[T]:
    """Draw at even steps through the summed weights, the step being the weight of a typical guess drawn."""
    pilot = list(islice(weighed, PILOT))
    total, squares = sum(weight for _, weight in pilot), sum(weight**2 for _, weight in pilot)
    credit = 0.5
    for count, (guess, weight) in enumerate(chain(pilot, weighed), 1):
        if count > PILOT:
            total, squares = total + weight, squares + weight**2
        step = min(squares / total, MOST_PER_GUESS * total / max(count, PILOT))
        copies, credit = divmod(credit + weight / step, 1)
        yield from repeat(guess, int(copies))
