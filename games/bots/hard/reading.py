"""Reading the others: how well a guess at their hands explains what they have done."""

from games.engine import View
from games.engine.auction import BARREL_BID, STEP

from .counting import bidding_limit, ceiling, chance_to_reach, sure_points
from .evidence import Evidence, Hands
from .habits import usual_habits
from .masks import ALL, bit
from .traits import DECLARER, giving

# However odd a card looks, the player may have habits of their own.
SURPRISE = 0.02
# How far above its sure points a raise is still unremarkable, and how far below.
DARING, TIMID = 12, 15
# A bid that the rules forbid. Not nothing, since a hand as it was dealt is known only roughly after the give.
UNLAWFUL = 0.002
# Any of the other defender's eight cards may be the gift: these are their chances together.
UNSEEN_GIFT = 1.6


class Bidder:
    """What one seat's calls say about the hand that it was dealt."""

    def __init__(self, view: View, seat: int) -> None:
        self.seat = seat
        self.highest = self.refused = 0
        self._conventions = view.conventions
        self._players = min(view.standing.players, 3)
        standing_bid = view.auction.opening.amount or 0
        for caller, amount in view.auction.calls[1:]:
            if caller == seat and amount:
                self.highest = amount
            elif caller == seat and view.standing.scores[seat] >= view.conventions.minus_limit:
                self.refused = standing_bid // STEP * STEP + STEP
            standing_bid = amount or standing_bid

    def likelihood(self, hand: int) -> float:
        if not self.highest and not self.refused:
            return 1
        limit, allowed = bidding_limit(hand, self._players), ceiling(hand, self._conventions)
        chance = chance_to_reach(limit, self.highest) if self.highest else 1
        if self.highest > allowed:
            chance *= UNLAWFUL
        if 0 < self.refused <= allowed:
            chance *= 1 - chance_to_reach(limit, self.refused)
        return chance


class Reading:
    """How well a guess at the hands explains the others' calls, gifts, contract and cards."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._view = view = evidence.view
        self._habits = usual_habits(len(evidence.seats))
        self._bidders = [(role, Bidder(view, evidence.seats[role])) for role in evidence.others]
        self._gifts = sum(bit(gift.card) for gift in view.gifts)
        # The others' cards, each with the position before it and what its player has played from then on.
        self._plays = [
            (position, card, evidence.played[position.role] & position.live)
            for position, card in evidence.plays
            if position.role != evidence.role
        ]

    def likelihood(self, hands: Hands) -> float:
        evidence, talon, chance_of = self._evidence, self._view.talon.mask, self._habits.chance
        chance = 1.0
        for position, card, since in self._plays:
            situation, cards, out = position.choice(hands[position.role] | since)
            if cards != card:
                chance *= SURPRISE + (1 - SURPRISE) * chance_of(situation, cards, out, card)
        for role, bidder in self._bidders:
            hand = hands[role] | evidence.played[role]
            if role == DECLARER:
                chance *= self._of_contract(hand) * self._of_gifts(hand, hands)
                chance *= bidder.likelihood((hand | self._gifts) & ~talon)
            else:
                chance *= bidder.likelihood(hand & ~talon & ~self._gifts)
        return chance

    def _of_contract(self, hand: int) -> float:
        view = self._view
        assert view.contract is not None
        if view.contract == BARREL_BID or view.is_dark:
            return 1
        sure, allowed = sure_points(hand), ceiling(hand, view.conventions)
        went_no_higher = 1 - chance_to_reach(min(sure, allowed) - TIMID, view.contract + STEP)
        if view.contract == view.auction.bid:
            return went_no_higher
        if view.contract > allowed:
            return UNLAWFUL**2
        return went_no_higher * chance_to_reach(sure + DARING, view.contract)

    def _of_gifts(self, kept: int, hands: Hands) -> float:
        chance = self._of_gift(kept, self._gifts)
        if len(self._evidence.others) == 1:
            return chance
        partner = self._evidence.others[-1]
        theirs = hands[partner] | self._evidence.played[partner]
        from_talon = theirs & self._view.talon.mask
        return chance * (self._of_gift(kept, from_talon) if from_talon else UNSEEN_GIFT)

    def _of_gift(self, kept: int, gift: int) -> float:
        hand = kept | gift
        return SURPRISE / 3 + self._habits.chance(giving(hand), hand, ALL ^ hand, gift)
