"""The declarer's trials: what to give, what to name, and whether to play at all."""

from collections.abc import Sequence
from heapq import nlargest
from itertools import compress
from operator import lt

import numpy as np
from numpy.typing import NDArray

from games.bots.declaring import CONCEDE, REDEAL
from games.bots.race import worth_naming
from games.engine import Move, Verb

from .masks import Floats, Ints, ceiling, may_redeal
from .network import AMOUNTS
from .playout import DECLARER, Playouts
from .stakes import Stakes
from .trials import Plan, TalonTakenTrial

GIVES_TRIED = 12
CONTRACTS_TRIED = 2
# How much more than the likeliest contract the player aims at, to see what it can take.
AMBITIONS = np.array([5, 45])


def promise_of(contracts: Ints, stakes: Stakes, deals: Playouts, chances: Floats) -> Floats:
    """Roughly what each contract is worth where the hand may name it. The first is always open."""
    highest = np.maximum(ceiling(deals.hands[DECLARER], deals.conventions), contracts[0])
    return np.where(contracts <= highest[:, None], stakes.expected(contracts, chances), -np.inf)


class DeclarersTrial(TalonTakenTrial):
    def try_out(self, plans: Sequence[Plan], guesses: NDArray[np.intp]) -> Floats:
        values = np.empty((len(plans), len(guesses)))
        last_moves = [plan.sequel or plan.move for plan in plans]
        for row, move in enumerate(last_moves):
            if move.verb is not Verb.CONTRACT:
                values[row] = self._unplayed(move)
        if rows := [row for row, move in enumerate(last_moves) if move.verb is Verb.CONTRACT]:
            deals = self._after([plans[row].move for row in rows], guesses)
            deals.contract[:] = np.repeat([last_moves[row].number for row in rows], len(guesses))
            # A defender who may ask for a redeal is expected to.
            is_redealt = may_redeal(deals.hands[1 : deals.players], deals.conventions).any(axis=0)
            self.habits.play_out(deals)
            worth = np.where(is_redealt, self._unplayed(REDEAL), self.stakes.played(deals))
            values[rows] = worth.reshape(len(rows), -1)
        return values


class GiveTrial(DeclarersTrial):
    ROUNDS: tuple[int, ...] = (24, 72, 216)
    OVERTIME = (2,)
    TRUST = 60

    def prepare(self) -> None:
        """Find the contract that each give promises most for, and whether it leads to a redeal."""
        super().prepare()
        view, gives = self.view, [move for move in self.view.legal if move.cards]
        contracts = [view.auction.bid]
        if not view.has_fixed_contract:
            contracts += range(view.next_bid, view.rules.highest_bid + 1, view.rules.bid_step)
        contracts = worth_naming(contracts, view)
        deals = self._after(gives, np.arange(1))
        self._played: dict[Move, Plan] = {}
        promises = promise_of(
            np.array(contracts, np.int32), self.stakes, deals, self.habits.chances_to_make(deals)
        )
        for give, promise in zip(gives, promises, strict=True):
            plan = self._played[give] = Plan(give, Move(Verb.CONTRACT, contracts[promise.argmax()]))
            self.hunches[plan] = promise.max()
        self._to_a_redeal = list(compress(gives, may_redeal(deals.hands[DECLARER], view.conventions)))

    def contract_after(self, give: Move) -> int:
        sequel = self._played[give].sequel
        assert sequel
        return sequel.number

    def plans(self, move: Move) -> list[Plan]:
        """A give is worth the best that can follow it: a contract, a redeal or a concession."""
        if not move.cards:
            return [Plan(move)]
        may_concede = CONCEDE in self.view.legal and not self.view.rules.has_bomb
        ways_out = [REDEAL] * (move in self._to_a_redeal) + [CONCEDE] * may_concede
        return [self._played[move], *(Plan(move, way_out) for way_out in ways_out)]

    def candidates(self) -> list[Plan]:
        """A concession can wait for the contract, where a redeal may yet save it. A bomb cannot."""
        view = self.view
        ways_out = [
            Plan(move) for move in view.legal if not move.cards and (move != CONCEDE or view.rules.has_bomb)
        ]
        ways_out += [Plan(give, REDEAL) for give in self._to_a_redeal[:1]]
        self.hunches |= {plan: self._unplayed(plan.sequel or plan.move) for plan in ways_out}
        # Two cards are laid aside in either order.
        gives = [plan for give, plan in self._played.items() if not view.lays_aside or lt(*give.cards)]
        return nlargest(GIVES_TRIED, gives, key=self.hunches.__getitem__) + ways_out


class ContractTrial(DeclarersTrial):
    ROUNDS = (80, 288)
    OVERTIME = (2,)

    def candidates(self) -> list[Plan]:
        """The network misjudges rare hands, so the points taken in a few play-outs nominate contracts too."""
        legal = self.view.legal
        contracts = np.array(
            worth_naming([move.number for move in legal if move.number], self.view), np.int32
        )
        (by_habit,) = self.stakes.expected(
            contracts, self.habits.chances_to_make(self._guesses[np.arange(1)])
        )
        deals = self._guesses[np.tile(np.arange(self.rounds[0]), len(AMBITIONS))]
        deals.contract[:] = np.repeat(contracts[by_habit.argmax()] + AMBITIONS, self.rounds[0])
        self.habits.play_out(deals)
        taken = deals.points[DECLARER].reshape(len(AMBITIONS), -1, 1)
        by_trial = self.stakes.expected(contracts, (taken >= AMOUNTS).mean(axis=1)).max(axis=0)
        nominees = contracts[np.argsort([by_habit, by_trial], kind="stable")[:, -CONTRACTS_TRIED:]]
        return [Plan(move) for move in legal if move.number in nominees or not move.number]
