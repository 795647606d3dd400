"""What each way of ending the deal is worth to one seat."""

from dataclasses import dataclass

import numpy as np

from games.engine import Verb, View

from .masks import Flags, Floats, Ints, dealers_points, mask_of
from .network import AMOUNTS
from .playout import DECLARER, ROLES, Playouts
from .prospects import Aim
from .settling import Endings, Standings, settle

# What a defender usually takes when the contract is made, and when it fails.
USUAL_DEFENCE = (20, 40)


@dataclass
class Stakes:
    """The terms on which `declarer` plays, in one deal or in as many as the arrays have columns."""

    view: View
    aim: Aim
    declarer: int
    talon: Ints
    is_dark: Flags | bool

    @classmethod
    def of(cls, view: View, aim: Aim) -> "Stakes":
        """For the highest bidder so far."""
        return cls(view, aim, view.auction.bidder, np.array([mask_of(view.talon)], np.int32), view.is_dark)

    def played(self, deals: Playouts) -> Floats:
        return self._worth(Verb.PLAY, deals.contract, deals.points, deals.tricks)

    def unplayed(self, verb: Verb, bid: Ints) -> Floats:
        """A concession, a forfeit or a redeal."""
        if verb is Verb.REDEAL:
            return self._value(Standings.repeating(self.view.standing, len(bid)))
        nothing = np.zeros((ROLES, len(bid)), np.int32)
        return self._worth(verb, bid, nothing, nothing)

    def expected(self, contracts: Ints, chances: Floats) -> Floats:
        """Roughly what contracts are worth, given each deal's chances to make `AMOUNTS`."""
        made, failed = self._roughly(contracts, is_made=True), self._roughly(contracts, is_made=False)
        return failed + (made - failed) * chances[:, np.searchsorted(AMOUNTS, contracts)]

    def swing(self, contract: Ints) -> float:
        """What it is worth to this seat whether the contract is made."""
        return abs(self._roughly(contract, is_made=True) - self._roughly(contract, is_made=False)).item()

    def _roughly(self, contracts: Ints, *, is_made: bool) -> Floats:
        points = np.full((ROLES, len(contracts)), USUAL_DEFENCE[not is_made], np.int32)
        points[DECLARER] = 2 * contracts * is_made
        return self._worth(Verb.PLAY, contracts, points, np.ones_like(points))

    def _worth(self, ended_by: Verb, contract: Ints, points: Ints, tricks: Ints) -> Floats:
        standing, conventions = self.view.standing, self.view.conventions
        seats = (self.declarer, *standing.after(self.declarer))
        endings = Endings(seats, ended_by, contract, points, tricks, self.is_dark)
        if standing.resting is not None:
            endings = endings._replace(talon=dealers_points(self.talon, conventions))
        return self._value(settle(standing, conventions, endings))

    def _value(self, standings: Standings) -> Floats:
        assert self.view.seat is not None
        return self.aim(standings, self.view.seat, self.view.conventions)
