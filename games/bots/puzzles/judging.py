"""Telling right answers from wrong ones, on batch after batch of guesses at the hidden cards."""

from collections.abc import Collection, Sequence
from math import hypot, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.bots.hard.habits import Style
from games.bots.hard.masks import Floats
from games.bots.hard.prospects import scoring, winning
from games.bots.hard.settling import Standings
from games.bots.review import SMALLEST_MISTAKE, Gap
from games.engine import Move, View

from .exams import EXAMS, Showing
from .puzzle import Kind, Option

# A move within so many points of the best is as good, and is never called wrong.
AS_GOOD = 4
# So many standard errors must part a move from the limit that it may not cross.
BEYOND_DOUBT = 3.5
# Few guesses may all miss a deal that turns the contract, so the error allows for one worth this much.
RARE_SWING = 100
# Before all 90 gives are tried, so many of the likeliest are.
FAVOURITES = 6
FEWEST_BATCHES = 3
# The last look is at the right answers and so many of the wrong ones, on so many times the guesses.
RUNNERS_UP, LAST_LOOK = 8, 2
EXPERTS = np.array([Style.EXPERT], np.int32)


class Standard(NamedTuple):
    """A loss between `right_up_to` and `wrong_from` spoils the puzzle. No right move may lose `most_lost`.

    If over `most_right` of the moves are right, a guess would do.
    """

    right_up_to: int
    wrong_from: int
    most_lost: int
    most_right: float
    batches: int

    def is_right(self, gap: Gap) -> bool:
        return gap.mean <= self.right_up_to and gap.mean + BEYOND_DOUBT * gap.error <= self.most_lost

    def is_wrong(self, gap: Gap) -> bool:
        return gap.mean >= self.wrong_from and gap.mean - BEYOND_DOUBT * gap.error >= AS_GOOD

    def may_settle(self, gap: Gap, batch: int) -> bool:
        """Whether the batches that are left could make it right or wrong, with a little luck."""
        luck, error = gap.error * (1 - batch / self.batches) / 2, gap.error * sqrt(batch / self.batches)
        return self.is_right(Gap(gap.mean - luck, error)) or self.is_wrong(Gap(gap.mean + luck, error))


CLEAR_CUT = Standard(AS_GOOD, SMALLEST_MISTAKE, most_lost=SMALLEST_MISTAKE, most_right=1 / 2, batches=12)
# Among 90 gives some are always nearly as good, and they get the benefit of the doubt.
LENIENT = Standard(10, 10, most_lost=2 * SMALLEST_MISTAKE, most_right=1 / 5, batches=24)
STANDARDS = {Kind.BID: CLEAR_CUT, Kind.GIVE: LENIENT, Kind.LEAD: CLEAR_CUT}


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
    if traps and kind is Kind.GIVE and not _favourites_do_better(view, kind, luck, traps):
        return None
    standard, tally, contenders = STANDARDS[kind], Tally(view, kind, luck), list(view.legal)
    for batch in range(1, standard.batches + 1):
        tally.add_batch(contenders)
        gaps = {move: tally.gap(move) for move in view.legal}
        answers = [move for move, gap in gaps.items() if gap.mean <= standard.right_up_to]
        is_easy = len(answers) > standard.most_right * len(gaps) or (traps and set(traps) <= set(answers))
        if is_easy or not all(standard.may_settle(gap, batch) for gap in gaps.values()):
            return None
        is_settled = all(standard.is_right(gap) or standard.is_wrong(gap) for gap in gaps.values())
        if is_settled and batch >= FEWEST_BATCHES:
            options = sorted(map(tally.option, view.legal), key=lambda option: -option.value)
            verdict = Verdict(tuple(each.move for each in options if each.move in answers), tuple(options))
            return verdict if _stands_a_last_look(view, kind, verdict, luck) else None
        # The traps stay in, because their figures are the ones that explain the answer.
        kept = {*answers, *traps}
        contenders = [move for move in contenders if move in kept or not _is_hopeless(gaps[move])]
    return None


def _is_hopeless(gap: Gap) -> bool:
    return gap.mean - BEYOND_DOUBT * gap.error >= SMALLEST_MISTAKE


def _favourites_do_better(view: View, kind: Kind, luck: Random, traps: Collection[Move]) -> bool:
    exam = EXAMS[kind](view, scoring, luck)
    moves = [*traps, *(plan.move for plan in exam.candidates()[:FAVOURITES])]
    worth = [showing.worth for showing in exam.sit(moves)]
    return max(worth) - min(worth[: len(traps)]) >= STANDARDS[kind].most_lost


def _stands_a_last_look(view: View, kind: Kind, verdict: Verdict, luck: Random) -> bool:
    """The answer must hold against experts alone, and by the chance to win the game with every sequel."""
    right = len(verdict.answers)
    moves = [option.move for option in verdict.options[: right + RUNNERS_UP]]
    worth = [showing.worth for showing in EXAMS[kind](view, scoring, luck, LAST_LOOK, EXPERTS).sit(moves)]
    if max(worth[:right]) < max(worth[right:]):
        return False
    exam = EXAMS[kind](view, winning, luck, LAST_LOOK)
    worth, a_point = [showing.worth for showing in exam.resit(moves)], exam.swing / (2 * view.auction.bid)
    return max(worth[:right]) - max(worth[right:]) > AS_GOOD * a_point
