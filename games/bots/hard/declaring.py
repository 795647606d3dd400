"""The declarer's trials: what to give, what to name, and whether to play at all."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from operator import or_

from games.engine import Move, Verb
from games.engine.auction import STEP

from .counting import ceiling, is_poor
from .evidence import Evidence, Hands
from .guessing import guess_hands
from .masks import ALL, Lazy, bit, bits
from .playout import TRICK, Tallies, play_out
from .settling import points_needed
from .traits import giving
from .trials import Trial

GIVES_TRIED = 16
LEADS_TRIED = 3
# Once a contract fails this often, no higher one is considered.
RECKLESS = 0.7


class DeclarersTrial(Trial):
    """The play-outs do not depend on the contract, so one set of them values every contract."""

    def prepare(self) -> None:
        view, evidence = self.view, Evidence(self.view)
        self._seats, self._opening = evidence.seats, evidence.position
        self._habits = self.habits(self._seats)
        self._guesses = guess_hands(evidence, self.luck)
        self._tallies: Lazy[tuple[Hands, int], Tallies] = Lazy(
            lambda start: play_out(self._opening, start[0], self._habits, start[1])
        )
        self._terms = Lazy(partial(self.terms, self._seats, talon=view.talon.mask, is_dark=view.is_dark))

    def _unplayed(self, verb: Verb) -> float:
        terms = self._terms[self.view.auction.bid]
        if verb is Verb.REDEAL:
            return self.stakes.redealt
        return self.stakes.conceded[terms] if verb is Verb.CONCEDE else self.stakes.forfeited(terms)

    def _play(self, guesses: Sequence[Hands], lead: int = 0) -> list[Tallies]:
        return [self._tallies[hands, lead] for hands in guesses]

    def _worth(self, contract: int, guesses: Sequence[Hands], results: Sequence[Tallies]) -> list[float]:
        """A defender who may ask for a redeal is expected to."""
        worth, redealt = self.stakes.played[self._terms[contract]], self.stakes.redealt
        may_redeal = self.view.conventions.redeal
        return [
            redealt if may_redeal and (is_poor(hands[1]) or is_poor(hands[-1])) else worth(tallies)
            for hands, tallies in zip(guesses, results, strict=True)
        ]

    def _promise(self, contracts: Sequence[int], results: Sequence[Tallies]) -> dict[int, float]:
        """Roughly what each contract is worth, as if the defenders always took their middling share."""
        view = self.view
        ranked = sorted(results, key=lambda tallies: tallies[0] % TRICK)
        points = [tallies[0] % TRICK for tallies in ranked]
        defenders = ranked[len(ranked) // 2][1:]
        promise = {}
        for contract in contracts:
            terms = self._terms[contract]
            needed = points_needed(terms, view.standing, view.conventions)
            failures = bisect_left(points, needed) / len(points)
            worth = self.stakes.played[terms]
            made, failed = worth((TRICK + 2 * contract, *defenders)), worth((TRICK, *defenders))
            promise[contract] = made + failures * (failed - made)
            if failures > RECKLESS:
                break
        return promise


class GiveTrial(DeclarersTrial):
    ROUNDS = (12, 24, 48, 96, 192)

    def candidates(self) -> Sequence[Move]:
        gives = sorted((move for move in self.view.legal if move.cards), key=self._appeal, reverse=True)
        # A concession can wait for the contract, where a redeal may yet save it.
        ways_out = [move for move in self.view.legal if move.verb in (Verb.REDEAL, Verb.FORFEIT)]
        return gives[:GIVES_TRIED] + ways_out

    def _appeal(self, move: Move) -> float:
        """How likely habit is to give these cards, in either order. A way to a redeal is always tried."""
        hand, chance = self.view.hand.mask, self._habits[0].chance
        gifts = [bit(card) for card in move.cards]
        kept = hand ^ sum(gifts)
        if self.view.conventions.redeal and is_poor(kept):
            return 1
        first, last = gifts[0], gifts[-1]
        return sum(
            chance(giving(hand), hand, ALL ^ hand, one)
            * chance(giving(kept | other), kept | other, ALL ^ kept ^ other, other)
            for one, other in ((first, last), (last, first))
        )

    def values(self, move: Move, count: int) -> Sequence[float]:
        """A give is worth the best that can follow it: a contract, a concession or a redeal."""
        if move.verb is not Verb.GIVE:
            return [self._unplayed(move.verb)] * count
        view, gifts = self.view, [bit(card) for card in move.cards]
        kept = view.hand.mask ^ sum(gifts)
        guesses = [(kept, *map(or_, hands[1:], gifts)) for hands in self._guesses.first(count)]
        results = self._play(guesses)
        promise = self._promise(self._contracts(kept), results)
        plans = [self._worth(max(promise, key=promise.__getitem__), guesses, results)]
        if Move(Verb.CONCEDE) in view.legal:
            plans.append([self._unplayed(Verb.CONCEDE)] * count)
        if view.conventions.redeal and is_poor(kept):
            plans.append([self.stakes.redealt] * count)
        return max(plans, key=sum)

    def _contracts(self, kept: int) -> list[int]:
        view = self.view
        if view.is_dark or self.seat == view.standing.barrel_seat:
            return [view.auction.bid]
        return [view.auction.bid, *range(view.auction.next_bid, ceiling(kept, view.conventions) + 1, STEP)]


class ContractTrial(DeclarersTrial):
    ROUNDS = (256,)

    def prepare(self) -> None:
        super().prepare()
        situation, hand, out = self._opening.choice(self.view.hand.mask)
        leads = sorted(bits(hand), key=lambda card: -self._habits[0].appeal(situation, hand, out, card))
        guesses = self._guesses.first(self.rounds[-1])
        self._results = [self._play(guesses, lead) for lead in leads[:LEADS_TRIED]]

    def candidates(self) -> Sequence[Move]:
        contracts = [move.number for move in self.view.legal if move.number]
        promising = set()
        for results in self._results:
            promise = self._promise(contracts, results)
            promising.update(sorted(promise, key=promise.__getitem__)[-2:])
        return [move for move in self.view.legal if move.number in promising or not move.number]

    def values(self, move: Move, count: int) -> Sequence[float]:
        if move.verb is not Verb.CONTRACT:
            return [self._unplayed(move.verb)] * count
        guesses = self._guesses.first(count)
        return max((self._worth(move.number, guesses, results[:count]) for results in self._results), key=sum)
