"""Choosing a move: try the candidates on more and more guesses, and drop those that fall behind."""

from collections.abc import Sequence
from math import dist, hypot, sqrt
from random import Random
from typing import NamedTuple

from games.engine import Move, Phase, View

from .bidding import AuctionTrial
from .declaring import ContractTrial, GiveTrial
from .prospects import winning
from .trials import PlayTrial, Trial

TRIALS: dict[Phase, type[Trial]] = {
    Phase.DARK: AuctionTrial,
    Phase.AUCTION: AuctionTrial,
    Phase.GIVE: GiveTrial,
    Phase.CONTRACT: ContractTrial,
    Phase.PLAY: PlayTrial,
}
# A move this many standard errors behind the best is dropped.
HOPELESS = 1.7
# Few guesses may all miss a deal that turns the contract, so the error allows for this many such deals.
RARE_SWING = 0.4
# A move that could gain only this share of a turned contract is not worth more guesses.
TRIFLE = 0.006


class Gap(NamedTuple):
    """How much more one move is worth than another, and the standard error of that."""

    mean: float
    error: float

    @classmethod
    def between(cls, better: Sequence[float], worse: Sequence[float]) -> "Gap":
        count = len(better)
        mean = (sum(better) - sum(worse)) / count
        variance = max(0, dist(better, worse) ** 2 / count - mean**2)
        return cls(mean, sqrt(variance / (count - 1)))


def has_a_choice(view: View) -> bool:
    """There is nothing to choose between two unseen talons."""
    return len(view.legal) > 1 and view.phase in TRIALS


def choose(view: View, luck: Random) -> Move:
    return best_move(TRIALS[view.phase](view, winning, luck)) if has_a_choice(view) else view.legal[0]


def best_move(trial: Trial) -> Move:
    moves, swing = list(trial.candidates()), trial.swing()
    for count in trial.rounds:
        if len(moves) == 1:
            break
        values = {move: trial.values(move, count) for move in moves}
        best, *others = sorted(moves, key=lambda move: -sum(values[move]))
        moves = [best] + [move for move in others if _may_yet_win(values[move], values[best], swing)]
    return moves[0]


def _may_yet_win(values: Sequence[float], best: Sequence[float], swing: float) -> bool:
    gap = Gap.between(best, values)
    return gap.mean + TRIFLE * swing < HOPELESS * hypot(gap.error, RARE_SWING * swing / len(best))
