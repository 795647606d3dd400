"""The trial of a card."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from games.engine import Verb

from .evidence import Evidence
from .guessing import guess_play
from .masks import Floats, place_of
from .sight import sight_of
from .trials import Plan, Trial

# One natural unit in the odds of the player's own habit stands for this share of a turned contract.
HABIT = 0.004


class PlayTrial(Trial):
    ROUNDS = (40, 160)
    TRUST = 24

    def prepare(self) -> None:
        if self.seat == self.view.declarer:
            # The declarer has little to read in the others, so habit is seldom wrong.
            self.rounds = [count * 3 // 5 for count in self.rounds]
        self._guesses = guess_play(Evidence(self.view), self.rounds[-1], self.luck)
        (appeal,) = self.habits.own.appeal(sight_of(self._guesses[np.arange(1)]))
        if all(move.cards for move in self.view.legal):
            for move in self.view.legal:
                self.hunches[Plan(move)] = HABIT * self.swing * appeal[place_of(move.card)]

    def try_out(self, plans: Sequence[Plan], guesses: NDArray[np.intp]) -> Floats:
        values = np.empty((len(plans), len(guesses)))
        is_card = np.array([plan.move.verb is Verb.PLAY for plan in plans])
        if not is_card.all():
            values[~is_card] = self.stakes.unplayed(Verb.REDEAL, self.bid)
        if places := [place_of(plan.move.card) for plan in plans if plan.move.cards]:
            deals = self._guesses[np.tile(guesses, len(places))]
            deals.move(np.repeat(places, len(guesses)))
            self.habits.play_out(deals)
            values[is_card] = self.stakes.played(deals).reshape(len(places), -1)
        return values
