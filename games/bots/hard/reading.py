"""Reading the others: how well a guess at their hands explains what they have done."""

from dataclasses import dataclass

import numpy as np

from games.bots.bidding import LOCKED
from games.bots.race import finish_line
from games.engine import View

from .habits import Style, among, fitted_habits, shares
from .masks import PLACES, Floats, Ints, ceiling
from .network import AMOUNTS, at_amounts
from .playout import DECLARER, Playouts
from .sight import Act, sight_of

# However odd a move looks, the player may have reasons of their own. By `Style`:
ODD_CARD = np.array([0.002, 0.02, 0.02])
ODD_AMOUNT = np.array([0.002, 0.01, 0.02])
# An expert searches, and so follows habit only this firmly.
FIRMNESS = 0.6
# How often a card that would declare a marriage is led quietly, where it may be.
QUIETLY = np.array([0.01, 0.1, 0.1])
# The others throw a bomb when the contract has a smaller chance than this.
BOMBED = 0.4
# How often they play on all the same.
PLAYS_ON = np.array([0.1, 0.5, 0.1])
# Not nothing, so that some guess is always left.
UNLAWFUL = 1e-9


@dataclass(frozen=True)
class Resolve:
    """The highest amount that a player has named, and the lowest that they have declined; 0 for none.

    The score may make a player go so much `bolder` than the cards alone would.
    """

    named: int
    declined: int
    bolder: int = 0

    def __bool__(self) -> bool:
        return bool(self.named or self.declined)

    @classmethod
    def in_auction(cls, view: View, seat: int) -> "Resolve":
        named = declined = 0
        standing_bid = view.auction.opening.amount or 0
        for caller, amount in view.auction.calls[1:]:
            if caller == seat and amount:
                named = amount
            elif caller == seat and view.standing.scores[seat] >= view.conventions.minus_limit:
                declined = view.rules.next_bid(standing_bid)
            standing_bid = amount or standing_bid
        return cls(named, declined, LOCKED * view.rules.is_locked(view.standing.scores[seat]))

    @classmethod
    def in_contract(cls, view: View) -> "Resolve":
        contract, declarer = view.contract, view.auction.bidder
        if contract is None or view.has_fixed_contract or declarer == view.standing.barrel_seat:
            return cls(0, 0)
        is_enough = view.standing.scores[declarer] + contract >= finish_line(view.rules)
        return cls(
            contract if contract > view.auction.bid else 0, 0 if is_enough else view.rules.next_bid(contract)
        )

    def chance(self, deals: Playouts, act: Act) -> Floats:
        """How likely this is of the holder of the first hand."""
        willing = fitted_habits(deals.conventions).willingness(deals, act, bolder=self.bolder)
        chance = chance_to_reach(willing, self.named) + ODD_AMOUNT[deals.style]
        if self.declined:
            chance -= chance_to_reach(willing, self.declined)
        return np.where(self.named > ceiling(deals.hands[DECLARER], deals.conventions), UNLAWFUL, chance)


def chance_to_reach(willingness: Floats, amount: int) -> Floats:
    column = int(np.searchsorted(AMOUNTS, amount))
    return willingness[:, column] if column < len(AMOUNTS) else np.zeros(len(willingness))


def chance_to_play_on(deals: Playouts) -> Floats:
    """How likely a declarer is to have kept this hand, rather than throw a bomb."""
    chances = fitted_habits(deals.conventions).chances_to_make(deals)
    return np.where(at_amounts(chances, deals.contract) < BOMBED, PLAYS_ON[deals.style], 1)


def chance_of_card(deals: Playouts, places: Ints | int, *, is_quiet: bool) -> Floats:
    """How likely the player on turn is to give or play this card."""
    legal, chance = deals.legal(), np.ones(len(deals))
    if len(free := np.flatnonzero(legal & legal - 1)):
        habits, sight = fitted_habits(deals.conventions), sight_of(deals)
        appeal, is_expert = np.empty((len(free), PLACES), np.float32), deals.style[free] == Style.EXPERT
        appeal[~is_expert] = habits.usual.appeal(sight.only(free[~is_expert]))
        appeal[is_expert] = habits.own.appeal(sight.only(free[is_expert])) * FIRMNESS
        chances = shares(among(legal[free], appeal))
        chosen = np.broadcast_to(places, len(deals))[free]
        chance[free] = chances[np.arange(len(free)), chosen] + ODD_CARD[deals.style[free]]
    if is_quiet and deals.conventions.quiet_lead:
        chance *= np.where(deals.declared_by(places), QUIETLY[deals.style], 1)
    return chance
