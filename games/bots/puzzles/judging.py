"""Telling right answers from wrong ones, on batch after batch of guesses at the hidden cards."""

from collections.abc import Collection, Sequence
from math import hypot, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.bots.hard.masks import Floats
from games.bots.hard.prospects import scoring, winning
from games.bots.hard.settling import Standings
from games.bots.review import SMALLEST_MISTAKE, Gap
from games.engine import Move, View

from .exams import EXAMS, Showing
from .puzzle import Kind, Option

# A move within so many points of the best is as good. One between this and a mistake spoils the puzzle.
AS_GOOD = 4
# So many standard errors must part a wrong move from being as good, and a right one from being a mistake.
BEYOND_DOUBT = 3.5
# Few guesses may all miss a deal that turns the contract, so the error allows for one worth this much.
RARE_SWING = 100
FEWEST_BATCHES, MOST_BATCHES = 3, 12
# The last look is at the right answers and so many of the wrong ones, on so many times the guesses.
RUNNERS_UP, LAST_LOOK = 8, 2
# With a greater share of right answers, a guess would do.
MOST_RIGHT = {Kind.BID: 1 / 2, Kind.GIVE: 1 / 4, Kind.LEAD: 1 / 2}


class Verdict(NamedTuple):
    answers: tuple[Move, ...]
    options: tuple[Option, ...]


class Tally:
    """What each move has shown so far. Moves may drop out, but the best one has sat every batch."""

    def __init__(self, view: View, kind: Kind, luck: Random) -> None:
        self._view, self._exam, self._luck = view, EXAMS[kind], luck
        self._showings: dict[Move, list[Showing]] = {move: [] for move in view.legal}
        self._sequels: dict[Move, int] = {}
        self._values: dict[Move, Floats] = {}
        self.best = view.legal[0]

    def add_batch(self, moves: Sequence[Move]) -> None:
        for move, showing in zip(moves, self._exam(self._view, scoring, self._luck).sit(moves), strict=True):
            self._showings[move].append(showing)
            values = np.array([each.values for each in self._showings[move]])
            self._sequels[move] = int(values.mean(axis=(0, 2)).argmax())
            self._values[move] = values[:, self._sequels[move]]
        self.best = max(moves, key=lambda move: self._values[move].mean())

    def gap(self, move: Move) -> Gap:
        """How far behind the best a move is. A batch's guesses repeat, so the batches are compared too."""
        losses = self._values[self.best][: len(self._values[move])] - self._values[move]
        within = losses.std() / sqrt(losses.size)
        between = losses.mean(axis=1).std(ddof=1) / sqrt(len(losses)) if len(losses) > 1 else within * 1.5
        return Gap(float(losses.mean()), hypot(max(within, between), RARE_SWING / losses.size))

    def option(self, move: Move) -> Option:
        view, showings, sequel = self._view, self._showings[move], self._sequels[move]
        assert view.seat is not None
        before = scoring(Standings.repeating(view.standing, 1), view.seat, view.conventions).item()
        return Option(
            move,
            value=round(float(self._values[self.best].mean()) - self.gap(move).mean - before, 1),
            contract=int(showings[0].contracts[sequel]),
            made=round(100 * fmean(each.made[sequel] for each in showings)),
            points=round(fmean(each.points for each in showings)),
        )


def verdict_on(view: View, kind: Kind, luck: Random, *, traps: Collection[Move] = ()) -> Verdict | None:
    """None unless every move is right or wrong beyond doubt, and one of any `traps` is wrong."""
    tally, contenders = Tally(view, kind, luck), list(view.legal)
    for batch in range(1, MOST_BATCHES + 1):
        tally.add_batch(contenders)
        gaps = {move: tally.gap(move) for move in view.legal}
        answers = [move for move, gap in gaps.items() if gap.mean <= AS_GOOD]
        is_easy = len(answers) > MOST_RIGHT[kind] * len(gaps) or (traps and set(traps) <= set(answers))
        if is_easy or any(_is_borderline(gap, batch) for gap in gaps.values()):
            return None
        if batch >= FEWEST_BATCHES and all(_is_right(gap) or _is_wrong(gap) for gap in gaps.values()):
            options = sorted(map(tally.option, view.legal), key=lambda option: -option.value)
            verdict = Verdict(tuple(each.move for each in options if each.move in answers), tuple(options))
            return verdict if _wins_the_game_too(view, kind, verdict, luck) else None
        # The traps stay in, because their figures are the ones that explain the answer.
        contenders = [move for move in contenders if move in traps or not _is_hopeless(gaps[move])]
    return None


def _is_right(gap: Gap) -> bool:
    return gap.mean <= AS_GOOD and gap.mean + BEYOND_DOUBT * gap.error <= SMALLEST_MISTAKE


def _is_wrong(gap: Gap) -> bool:
    return gap.mean >= SMALLEST_MISTAKE and gap.mean - BEYOND_DOUBT * gap.error >= AS_GOOD


def _is_hopeless(gap: Gap) -> bool:
    return gap.mean - BEYOND_DOUBT * gap.error >= 2 * SMALLEST_MISTAKE


def _is_borderline(gap: Gap, batch: int) -> bool:
    """Between as good and a mistake, and unlikely to get clear."""
    return AS_GOOD < gap.mean < SMALLEST_MISTAKE and (batch >= FEWEST_BATCHES or gap.error < AS_GOOD / 2)


def _wins_the_game_too(view: View, kind: Kind, verdict: Verdict, luck: Random) -> bool:
    """No wrong move may come near by its chance to win the game, even with the costly sequels."""
    moves = [option.move for option in verdict.options[: len(verdict.answers) + RUNNERS_UP]]
    exam = EXAMS[kind](view, winning, luck, effort=LAST_LOOK)
    worth = [showing.values.mean(axis=1).max() for showing in exam.resit(moves)]
    right, wrong = worth[: len(verdict.answers)], worth[len(verdict.answers) :]
    a_point = exam.swing / (2 * view.auction.bid)
    return bool(min(right) > max(wrong) and max(right) - max(wrong) > AS_GOOD * a_point)
