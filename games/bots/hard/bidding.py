"""The trial of a bid, a pass or the dark: finish the auction by habit, and play the deal out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from games.bots.declaring import REDEAL
from games.engine import Move, Verb

from .declaring import promise_of
from .guessing import bidders, guess_deals
from .habits import limit_of
from .masks import ALL, Flags, Floats, Ints, may_redeal
from .network import AMOUNTS, at_amounts
from .playout import DECLARER, ROLES, Playouts
from .reading import BOMBED, Resolve, chance_to_reach
from .sight import Act
from .trials import Plan, Trial

# How much further than a bid the player considers going, if it is overbid.
PERSISTENCE = (0, 10, 25)
# A contract with a smaller chance is conceded, where that does not cost the bid.
DOUBTFUL = 0.3


class AuctionTrial(Trial):
    ROUNDS: tuple[int, ...] = (32, 128, 384)
    OVERTIME = (2, 3)

    def prepare(self) -> None:
        view, count = self.view, self.rounds[-1]
        self._dealt = guess_deals(view, count, self.luck, self.styles)
        # How bold each seat is in the auction, and the declarer in the contract.
        self._draws = self.luck.random((view.standing.players + 1, count))
        self._first_guess = self.luck.integers(2**20)
        self._rivals = [
            seat
            for seat in view.standing.after(self.seat)
            if not view.auction.has_passed(seat)
            and view.standing.scores[seat] >= view.conventions.minus_limit
        ]

    def plans(self, move: Move) -> list[Plan]:
        if move.verb is not Verb.BID:
            return [Plan(move)]
        highest = self.view.rules.ceiling(self.view.hand)
        last_bids = sorted({min(move.number + further, highest) for further in PERSISTENCE})
        return [Plan(move, Move(Verb.BID, amount)) for amount in last_bids]

    def candidates(self) -> list[Plan]:
        """A jump bid gains nothing that single steps do not."""
        return [plan for move in self.view.legal[:2] for plan in self.plans(move)]

    def try_out(self, plans: Sequence[Plan], guesses: NDArray[np.intp]) -> Floats:
        declarer, bid = self._finish_auction(plans, guesses)
        went_dark = np.array([[plan.move.verb is Verb.DARK or self.view.is_dark] for plan in plans])
        # Plans often end alike, and each ending is played once.
        endings = np.broadcast_arrays(declarer, bid, went_dark & (bid == self.view.rules.dark_bid), guesses)
        sizes = [each.max() + 1 for each in endings]
        distinct, ending_of = np.unique(np.ravel_multi_index(endings, sizes), return_inverse=True)
        declarer, bid, is_dark, guess = np.array(np.unravel_index(distinct, sizes), np.int32)
        return self._play(declarer, bid, is_dark != 0, guess)[ending_of]

    def _finish_auction(self, plans: Sequence[Plan], guesses: NDArray[np.intp]) -> tuple[Ints, Ints]:
        """The declarer and the winning bid, for each plan and guess."""
        auction, rules = self.view.auction, self.view.rules
        bidder, bid, own_limit = np.empty((3, len(plans), len(guesses)), np.int32)
        for row, (move, sequel) in enumerate(plans):
            is_bid = move.verb in (Verb.BID, Verb.DARK)
            bidder[row], bid[row] = (
                (self.seat, move.number or rules.dark_bid) if is_bid else (auction.bidder, auction.bid)
            )
            is_blind = move.verb in (Verb.LOOK, Verb.DARK)
            own_limit[row] = self._limit(self.seat, guesses) if is_blind else (sequel or move).number
        limits = {seat: self._limit(seat, guesses) for seat in self._rivals} | {self.seat: own_limit}
        is_open = True
        while is_open:
            is_open = False
            for seat, limit in limits.items():
                amount = (bid // rules.bid_step + 1) * rules.bid_step
                raises = (bidder != seat) & (amount <= limit)
                bidder[raises], bid[raises] = seat, amount[raises]
                is_open |= raises.any()
        return bidder, bid

    def _limit(self, seat: int, guesses: NDArray[np.intp]) -> Ints:
        view, dealt = self.view, self._dealt
        deals = bidders(
            dealt.hands[seat, guesses], dealt.style[guesses], view.standing.players, view.conventions
        )
        resolve = Resolve.in_auction(view, seat)
        willingness = self.habits.willingness(deals, Act.BID, bolder=resolve.bolder)
        so_far = chance_to_reach(willingness, resolve.named)
        return limit_of(willingness, so_far * self._draws[seat, guesses])

    def _play(self, declarer: Ints, bid: Ints, is_dark: Flags, guesses: Ints) -> Floats:
        conventions, deals = self.view.conventions, self._with_talon_taken(declarer, bid, guesses)
        self.habits.give(deals)
        is_redealt = may_redeal(deals.hands[: deals.players], conventions).any(axis=0)
        is_free = ~is_dark & (declarer != self.view.standing.barrel_seat)
        may_raise = is_free | (~is_dark & conventions.rules.has_open_barrel)
        chances = self.habits.chances_to_make(deals)
        deals.contract[:] = np.maximum(bid, may_raise * self._contracts(deals, chances, guesses))
        is_doubtful = at_amounts(chances, bid) < (BOMBED if conventions.rules.has_bomb else DOUBTFUL)
        is_conceded = is_free & is_doubtful & self._concedes_cheaply()[declarer]
        if conventions.rules.has_bomb:
            is_own = declarer == self.seat
            is_conceded[is_own] = is_free[is_own] & self._would_bomb(deals.contract[is_own], chances[is_own])
            # A bomb falls before anybody can ask for a redeal.
            is_redealt &= ~is_conceded
        self.habits.play_out(deals)

        values = np.empty(len(deals))
        for seat in np.unique(declarer).tolist():
            rows = np.flatnonzero(declarer == seat)
            talon = self._dealt.talon[guesses[rows]]
            stakes = replace(self.stakes, declarer=seat, talon=talon, is_dark=is_dark[rows])
            values[rows] = stakes.played(deals[rows])
            if is_conceded.any():
                values[rows] = np.where(
                    is_conceded[rows], stakes.unplayed(Verb.CONCEDE, bid[rows]), values[rows]
                )
        return np.where(is_redealt, self._unplayed(REDEAL), values)

    def _concedes_cheaply(self) -> Flags:
        """For each seat, whether a concession would spare it the loss of its bid."""
        conventions = self.view.conventions
        is_free = ~np.array(self.view.standing.conceded) & conventions.free_concession
        return (is_free | conventions.bomb | (not conventions.concession_penalty)) & conventions.concession

    def _would_bomb(self, contracts: Ints, chances: Floats) -> Flags:
        """Where the player's own contract promises less than a bomb."""
        stakes = replace(self.stakes, declarer=self.seat, is_dark=False)
        promises = at_amounts(stakes.expected(AMOUNTS, chances), contracts)
        return promises < stakes.unplayed(Verb.CONCEDE, self.bid)

    def _with_talon_taken(self, declarer: Ints, bid: Ints, guesses: Ints) -> Playouts:
        standing, dealt = self.view.standing, self._dealt
        players, talon = min(standing.players, ROLES), dealt.talon[guesses]
        rounds = np.array([(seat, *standing.after(seat))[:players] for seat in range(standing.players)])
        seats = rounds[declarer].T
        own, following = dealt.hands[seats[:2], guesses]
        hands = np.array([own | talon, following, ALL ^ own ^ talon ^ following])
        deals = Playouts.begin(hands, players, self.view.conventions, shown=talon)
        deals.own_role[:], deals.style[:] = (seats == self.seat).argmax(axis=0), dealt.style[guesses]
        deals.on_barrel[:] = declarer == standing.barrel_seat
        deals.contract[:], deals.guess[:] = bid, guesses + self._first_guess
        return deals

    def _contracts(self, deals: Playouts, chances: Floats, guesses: Ints) -> Ints:
        """What each declarer would name, were there no bid to keep."""
        rules, stakes = self.view.rules, replace(self.stakes, declarer=self.seat, is_dark=False)
        amounts = AMOUNTS[AMOUNTS % rules.bid_step == 0]
        own = promise_of(amounts, stakes, deals, chances).argmax(axis=1)
        usual = limit_of(self.habits.willingness(deals, Act.CONTRACT), self._draws[-1, guesses])
        # On an open barrel, a player names at least the contract that wins.
        least = deals.on_barrel * amounts[amounts >= rules.barrel_contract][0]
        usual = np.maximum(usual - usual % rules.bid_step, least)
        contracts: Ints = np.where(deals.own_role == DECLARER, amounts[own], usual)
        return contracts
