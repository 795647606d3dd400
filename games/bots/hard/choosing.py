"""Choosing a move: try the candidates on more and more guesses, and drop those that fall behind."""

from math import sqrt
from random import Random

import numpy as np

from games.engine import Move, Phase, View

from .bidding import AuctionTrial
from .declaring import ContractTrial, GiveTrial
from .playing import PlayTrial
from .prospects import winning
from .trials import Trial

TRIALS: dict[Phase, type[Trial]] = {
    Phase.DARK: AuctionTrial,
    Phase.AUCTION: AuctionTrial,
    Phase.GIVE: GiveTrial,
    Phase.CONTRACT: ContractTrial,
    Phase.PLAY: PlayTrial,
}
# A plan this many standard errors behind the best is dropped.
HOPELESS = 1.7
# Few guesses may all miss a deal that turns the contract, so the error allows for this many such deals.
RARE_SWING = 0.4
# A plan that could gain only this share of a turned contract is not worth more guesses.
TRIFLE = 0.006


def has_a_choice(view: View) -> bool:
    """There is nothing to choose between two unseen talons."""
    return len(view.legal) > 1 and view.phase in TRIALS


def choose(view: View, luck: Random) -> Move:
    return best_move(TRIALS[view.phase](view, winning, luck)) if has_a_choice(view) else view.legal[0]


def best_move(trial: Trial) -> Move:
    plans = trial.candidates()
    for count in trial.rounds:
        if len({plan.move for plan in plans}) == 1:
            break
        values, hunches = trial.values(plans, count), np.array([trial.hunches[plan] for plan in plans])
        merits = (values.sum(axis=1) + trial.TRUST * hunches) / (count + trial.TRUST)
        best = merits.argmax()
        errors = np.hypot(
            (values - values[best]).std(axis=1) / sqrt(count + trial.TRUST), RARE_SWING * trial.swing / count
        )
        may_yet_win = merits[best] - merits + TRIFLE * trial.swing < HOPELESS * errors
        plans = [plans[row] for row in np.argsort(-merits, kind="stable") if row == best or may_yet_win[row]]
    return plans[0].move
