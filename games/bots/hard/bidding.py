"""The trial of a bid, a pass or the dark: finish the auction by rule of thumb, and play the deal out."""

from collections.abc import Sequence

from games.engine import Move, Verb
from games.engine.auction import DARK_BID, STEP

from .counting import bidding_limit, ceiling, is_poor, sure_points
from .guessing import Dealt, guess_deals
from .masks import Lazy
from .playout import Position, Rules, Tallies, after_giving, play_out
from .trials import Trial

# How far short of the bid a hand's sure points may be before it is conceded, where that costs only a bolt.
DOUBTFUL = 45
# The points that giving and playing by trial add to doing so by habit.
CARE = 4


class AuctionTrial(Trial):
    ROUNDS = (32, 64, 128, 256)

    def prepare(self) -> None:
        view, standing = self.view, self.view.standing
        self._opening = Position.opening(Rules.of(view.conventions, standing.players))
        self._guesses = guess_deals(view, self.luck)
        self._rivals = [
            seat
            for seat in standing.after(self.seat)
            if not view.auction.has_passed(seat) and standing.scores[seat] >= view.conventions.minus_limit
        ]
        self._seats = {seat: (seat, *standing.after(seat)) for seat in range(standing.players)}
        self._habits = Lazy(self.habits)
        self._played: Lazy[tuple[Dealt, int], tuple[list[int], Tallies]] = Lazy(lambda key: self._play(*key))
        self._values: Lazy[Move, list[float]] = Lazy(lambda _: [])

    def candidates(self) -> Sequence[Move]:
        """A jump bid gains nothing that single steps do not."""
        return self.view.legal[:2]

    def values(self, move: Move, count: int) -> Sequence[float]:
        values = self._values[move]
        values += [self._worth(move, dealt) for dealt in self._guesses.first(count)[len(values) :]]
        return values[:count]

    def _worth(self, move: Move, dealt: Dealt) -> float:
        conventions, stakes = self.view.conventions, self.stakes
        declarer, bid = self._finish_auction(move, dealt)
        hands, tallies = self._played[dealt, declarer]
        is_dark = (move.verb is Verb.DARK or self.view.is_dark) and bid == DARK_BID
        if conventions.redeal and any(map(is_poor, hands)):
            return stakes.redealt
        contract, sure = bid, sure_points(hands[0])
        is_free = not is_dark and declarer != self.view.standing.barrel_seat
        if is_free:
            contract = max(bid, min(sure // STEP * STEP, ceiling(hands[0], conventions)))
        terms = self.terms(self._seats[declarer], contract, dealt.talon, is_dark=is_dark)
        if (
            is_free
            and conventions.concession
            and not conventions.concession_penalty
            and sure < bid - DOUBTFUL
        ):
            return stakes.conceded[terms]
        return stakes.played[terms](tallies)

    def _finish_auction(self, move: Move, dealt: Dealt) -> tuple[int, int]:
        """The declarer and the winning bid."""
        view = self.view
        bidder, bid = view.auction.bidder, view.auction.bid
        if move.verb in (Verb.BID, Verb.DARK):
            bidder, bid = self.seat, move.number or DARK_BID
        waiting = self._rivals + ([] if move.verb is Verb.PASS else [self.seat])
        while waiting and waiting != [bidder]:
            seat = waiting.pop(0)
            hand, amount = dealt.hands[seat], bid // STEP * STEP + STEP
            if seat == bidder:
                waiting.append(seat)
            elif amount <= min(bidding_limit(hand, len(self._seats[seat])), ceiling(hand, view.conventions)):
                bidder, bid = seat, amount
                waiting.append(seat)
        return bidder, bid

    def _play(self, dealt: Dealt, declarer: int) -> tuple[list[int], Tallies]:
        seats = self._seats[declarer]
        habits = self._habits[seats]
        held = [dealt.hands[seat] for seat in seats]
        held[0] |= dealt.talon
        hands = after_giving(held, habits[0])
        points, *defenders = play_out(self._opening, hands, habits)
        return hands, (points + CARE * (declarer == self.seat), *defenders)
