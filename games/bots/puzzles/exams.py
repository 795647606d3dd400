"""The hard player's trials, made fair to every move: each is tried with several sequels, not with one."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.bots.declaring import CONCEDE, REDEAL
from games.bots.hard.bidding import AuctionTrial
from games.bots.hard.declaring import GiveTrial
from games.bots.hard.masks import BIT, Floats, Ints, ceiling, may_redeal, place_of
from games.bots.hard.playing import PlayTrial
from games.bots.hard.playout import DECLARER, Playouts
from games.bots.hard.trials import Trial
from games.engine import Move

from .puzzle import Kind

# A give is scored at the contract that habit would name, and at those so many steps from it.
STEPS = np.array([0, -4, -2, -1, 1, 2, 3, 5], np.int32)


class Showing(NamedTuple):
    """A move on one batch of guesses. `values` go by sequel and guess, and the next two by sequel."""

    values: Floats
    contracts: Ints
    made: Floats
    points: float

    @property
    def worth(self) -> float:
        """With the best sequel."""
        return float(self.values.mean(axis=1).max())


class Exam(Trial):
    @abstractmethod
    def sit(self, moves: Sequence[Move]) -> list[Showing]:
        """Every exam of a position gives a move the same sequels, in the same order."""

    def resit(self, moves: Sequence[Move]) -> list[Showing]:
        """With any further sequels that are too costly to try every time."""
        return self.sit(moves)

    @property
    def _all(self) -> Ints:
        return np.arange(self.rounds[-1], dtype=np.int32)

    def _as_played(self, values: Floats, deals: Playouts) -> Showing:
        made = (deals.points[DECLARER] >= deals.contract).mean()
        points = deals.of_role(deals.points, deals.own_role).mean()
        return Showing(values, deals.contract[:1].repeat(len(values)), made.repeat(len(values)), points)


class BidExam(Exam, AuctionTrial):
    ROUNDS = (256,)

    def sit(self, moves: Sequence[Move]) -> list[Showing]:
        self.values([plan for move in moves for plan in self.plans(move)], self.rounds[-1])
        deals = self._if_the_rest_pass(moves)
        return [
            self._as_played(self.values(self.plans(move), self.rounds[-1]), deals[columns])
            for move, columns in zip(moves, np.arange(len(deals)).reshape(len(moves), -1), strict=True)
        ]

    def _if_the_rest_pass(self, moves: Sequence[Move]) -> Playouts:
        auctions = [self.view.auction.add(self.seat, move.number or None) for move in moves]
        guesses = self._all[::2]
        declarer, bid = np.array([(each.bidder, each.bid) for each in auctions], np.int32).T
        deals = self._with_talon_taken(
            declarer.repeat(len(guesses)), bid.repeat(len(guesses)), np.tile(guesses, len(moves))
        )
        self.habits.play_out(deals)
        return deals


class GiveExam(Exam, GiveTrial):
    ROUNDS = (48,)

    def sit(self, moves: Sequence[Move]) -> list[Showing]:
        gives = [move for move in moves if move.cards]
        played = dict(zip(gives, self._play(gives), strict=True)) if gives else {}
        return [played.get(move) or self._way_out(self._unplayed(move)) for move in moves]

    def _play(self, gives: Sequence[Move]) -> list[Showing]:
        view, count = self.view, self.rounds[-1]
        deals = self._after(gives, np.arange(count))
        named = np.repeat([self.contract_after(give) for give in gives], count)
        highest = np.maximum(ceiling(deals.hands[DECLARER], view.conventions), self.bid)
        contracts = named + view.rules.bid_step * STEPS[:, None]
        contracts = contracts.clip(self.bid, self.bid if view.has_fixed_contract else highest)
        is_redealt = may_redeal(deals.hands[1 : deals.players], view.conventions).any(axis=0)
        deals.contract[:] = named
        self.habits.play_out(deals)
        redealt, worth = self._unplayed(REDEAL), []
        for contract in contracts:
            deals.contract[:] = contract
            worth.append(np.where(is_redealt, redealt, self.stakes.played(deals)))

        shape, taken = (len(STEPS), len(gives), count), deals.points[DECLARER]
        values, made = np.reshape(worth, shape), (taken >= contracts).reshape(shape).mean(axis=2)
        points = taken.reshape(shape[1:]).mean(axis=1)
        conceded = self._unplayed(CONCEDE) if CONCEDE in view.legal and not view.rules.has_bomb else None
        showings = []
        for row, give in enumerate(gives):
            showing = Showing(values[:, row], contracts[:, row * count], made[:, row], points[row])
            for way_out in (conceded, redealt if give in self._to_a_redeal else None):
                showing = showing if way_out is None else _joined(showing, self._way_out(way_out))
            showings.append(showing)
        return showings

    def _way_out(self, value: float) -> Showing:
        return Showing(np.full((1, self.rounds[-1]), value), np.zeros(1, np.int32), np.zeros(1), 0)


class LeadExam(Exam, PlayTrial):
    ROUNDS = (128,)

    def sit(self, moves: Sequence[Move]) -> list[Showing]:
        deals = self._after(moves, np.arange(self.rounds[-1]))
        self.habits.play_out(deals)
        values, columns = self.stakes.played(deals), np.arange(len(deals)).reshape(len(moves), -1)
        return [self._as_played(values[None, each], deals[each]) for each in columns]

    def resit(self, moves: Sequence[Move]) -> list[Showing]:
        """Habit may spoil a good lead with the next one, so a lead that holds is followed by every card."""
        return [
            _joined(showing, self._with_each_next_lead(move, showing))
            for move, showing in zip(moves, self.sit(moves), strict=True)
        ]

    def _with_each_next_lead(self, move: Move, by_habit: Showing) -> Showing:
        deals, count = self._after([move], np.arange(self.rounds[-1])), self.rounds[-1]
        while deals.played % deals.players:
            deals.move(self.habits.pick(deals))
        if (deals.role == deals.own_role).mean() < 1 / 2:
            return by_habit
        places = np.array([place_of(card) for card in self.view.hand - move.card], np.int32)
        deals, leads = deals[np.tile(self._all, len(places))], places.repeat(count)
        deals.move(np.where(deals.legal() & BIT[leads], leads, self.habits.pick(deals)))
        self.habits.play_out(deals)
        return self._as_played(self.stakes.played(deals).reshape(-1, count), deals)


def _joined(first: Showing, second: Showing) -> Showing:
    return Showing(
        np.vstack([first.values, second.values]),
        np.append(first.contracts, second.contracts),
        np.append(first.made, second.made),
        first.points,
    )


EXAMS: dict[Kind, type[Exam]] = {Kind.BID: BidExam, Kind.GIVE: GiveExam, Kind.LEAD: LeadExam}
