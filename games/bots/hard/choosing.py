"""Choosing a move: try the candidates on more and more guesses, and drop those that fall behind."""

from collections.abc import Iterable
from functools import partial
from math import sqrt
from random import Random

import numpy as np

from games.engine import Move, Phase, View

from .bidding import AuctionTrial
from .declaring import ContractTrial, GiveTrial
from .masks import Floats
from .playing import PlayTrial
from .prospects import winning
from .trials import Plan, Trial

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
    if not has_a_choice(view):
        return view.legal[0]
    trial = partial(TRIALS[view.phase], view, winning, luck)
    return best_move(trial(), map(trial, TRIALS[view.phase].OVERTIME))


def best_move(trial: Trial, overtime: Iterable[Trial] = ()) -> Move:
    """The trials of `overtime` are drawn only while the choice is still open."""
    plans, values = trial.candidates(), {}
    for count in trial.rounds:
        if _agree(plans):
            break
        values = dict(zip(plans, trial.values(plans, count), strict=True))
        plans = _contenders(trial, values)
    further = iter(overtime)
    while not _agree(plans) and (fresh := next(further, None)):
        more = fresh.values(plans, fresh.rounds[-1])
        values = {plan: np.append(values[plan], row) for plan, row in zip(plans, more, strict=True)}
        plans = _contenders(trial, values)
    return plans[0].move


def _agree(plans: list[Plan]) -> bool:
    return len({plan.move for plan in plans}) == 1


def _contenders(trial: Trial, tried: dict[Plan, Floats]) -> list[Plan]:
    """The best plan, and after it those that may yet win."""
    plans, values = list(tried), np.array(list(tried.values()))
    count, hunches = values.shape[1], np.array([trial.hunches[plan] for plan in plans])
    merits = (values.sum(axis=1) + trial.TRUST * hunches) / (count + trial.TRUST)
    best = merits.argmax()
    errors = np.hypot(
        (values - values[best]).std(axis=1) / sqrt(count + trial.TRUST), RARE_SWING * trial.swing / count
    )
    may_yet_win = merits[best] - merits + TRIFLE * trial.swing < HOPELESS * errors
    return [plans[row] for row in np.argsort(-merits, kind="stable") if row == best or may_yet_win[row]]
