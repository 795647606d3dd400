"""The trial of a card."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from games.bots.declaring import REDEAL
from games.engine import Verb

from .masks import Floats, place_of
from .sight import sight_of
from .trials import Plan, TalonTakenTrial

# One natural unit in the odds of the player's own habit stands for this share of a turned contract.
HABIT = 0.004
# Habit knows no quiet lead, which is taken to be this many units less likely than declaring.
UNHEARD_OF = 5


class PlayTrial(TalonTakenTrial):
    ROUNDS: tuple[int, ...] = (40, 160)
    OVERTIME = (3,)
    TRUST = 24

    def prepare(self) -> None:
        if self.seat == self.view.declarer:
            # The declarer has little to read in the others, so habit is seldom wrong.
            self.rounds = [count * 3 // 5 for count in self.rounds]
        super().prepare()
        if REDEAL not in self.view.legal:
            (appeal,) = self.habits.own.appeal(sight_of(self._guesses[np.arange(1)]))
            for move in self.view.legal:
                odds = appeal[place_of(move.card)] - UNHEARD_OF * (move.verb is Verb.QUIET)
                self.hunches[Plan(move)] = HABIT * self.swing * odds

    def try_out(self, plans: Sequence[Plan], guesses: NDArray[np.intp]) -> Floats:
        values = np.empty((len(plans), len(guesses)))
        is_card = np.array([bool(plan.move.cards) for plan in plans])
        if not is_card.all():
            values[~is_card] = self._unplayed(REDEAL)
        if plays := [plan.move for plan in plans if plan.move.cards]:
            deals = self._after(plays, guesses)
            self.habits.play_out(deals)
            values[is_card] = self.stakes.played(deals).reshape(len(plays), -1)
        return values
