"""Deals that fit a seat's view, drawn more often the better they explain what the others have done.

A guess is at their style of play as well as at their cards.
"""

from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from games.engine import PACK, Card, Conventions, View

from .evidence import Evidence
from .habits import Style
from .masks import BIT, POINTS, Floats, Ints, by_card, mask_of, place_of
from .playout import DECLARER, ROLES, Playouts
from .reading import Resolve, chance_of_card, chance_to_play_on
from .sight import Act

# So many deals are weighed for each guess wanted, and no way for the cards to lie more often than this.
WEIGHED_FOR_A_BID, WEIGHED_BY_THE_DECLARER, WEIGHED_BY_A_DEFENDER = 2, 3, 6
MOST_REPEATS = 12
# The styles that are expected of the others, before their moves are seen.
STYLES = np.repeat([Style.MEDIUM, Style.STRANGER, Style.EXPERT], [8, 1, 3]).astype(np.int32)
# A guess with this share of a typical weight is dropped by lot, to save following it further.
FAINT = 0.1
# An unseen gift is sought more often among the cheap cards.
_GIFT_ODDS = 1 / (2 + POINTS) ** 1.3


class Dealt(NamedTuple):
    """The cards before the talon is taken. `hands` go by seat."""

    hands: Ints
    talon: Ints
    style: Ints


def bidders(hands: Ints, style: Ints, players: int, conventions: Conventions) -> Playouts:
    """Deals in which to judge these hands as they were dealt."""
    deals = Playouts.begin(np.broadcast_to(hands, (ROLES, len(hands))), min(players, ROLES), conventions)
    deals.style[:] = style
    return deals


def guess_deals(view: View, count: int, luck: Generator, styles: Ints = STYLES) -> Dealt:
    """Deals for the auction. In the dark, the seat's own hand is a guess too."""
    assert view.seat is not None
    players, size = view.standing.players, WEIGHED_FOR_A_BID * count
    unseen = BIT[[place_of(card) for card in PACK - view.hand]]
    packs = iter(luck.permuted(np.tile(unseen[:, None], size), axis=0))
    hands = np.zeros((players, size), np.int32)
    for seat, cards in enumerate(view.hand_sizes):
        is_known = seat == view.seat and view.hand
        hands[seat] = mask_of(view.hand) if is_known else sum(islice(packs, cards))
    talon = np.asarray(sum(islice(packs, min(players, ROLES))), np.int32)

    style, weights = np.resize(styles, size), np.ones(size)
    for seat in view.standing.after(view.seat):
        if resolve := Resolve.in_auction(view, seat):
            weights *= resolve.chance(bidders(hands[seat], style, players, view.conventions), Act.BID)
    drawn = _in_proportion(weights, count, luck)
    return Dealt(hands[:, drawn], talon[drawn], style[drawn])


def guess_play(evidence: Evidence, count: int, luck: Generator, styles: Ints = STYLES) -> Playouts:
    """Deals as they stand now, once the talon has been taken."""
    weighed = WEIGHED_BY_THE_DECLARER if evidence.role == DECLARER else WEIGHED_BY_A_DEFENDER
    return _Reenactment(evidence, weighed * count, luck, styles).run(count)


def any_play(evidence: Evidence) -> Playouts:
    """One deal as it may stand now, however badly it explains the others' moves."""
    return _Reenactment(evidence, 1, np.random.default_rng(0), STYLES[:1]).replay()


class _Reenactment:
    """Plays the deal so far on every guess, and weighs it by the chance of each of the others' moves."""

    def __init__(self, evidence: Evidence, size: int, luck: Generator, styles: Ints) -> None:
        self._evidence, self._view, self._luck = evidence, evidence.view, luck
        view, possible = evidence.view, evidence.possible_hands()
        ways = possible.shape[1]
        lap, way = np.divmod(np.arange(min(size, MOST_REPEATS * ways)), ways)
        self._held = possible.take(luck.permutation(ways)[way], axis=1)
        self._weights: Floats = np.ones(len(way))
        self._gifts = [self._take_back_gift(role, card) for role, card in evidence.gifts]
        shown = mask_of(view.talon) if view.talon_is_shown else 0
        deals = self._deals = Playouts.begin(self._held, len(evidence.seats), view.conventions, shown=shown)
        # A stride of five spreads the styles over however few laps there are.
        deals.style[:] = styles[(5 * lap + way) % len(styles)]
        deals.own_role[:], deals.contract[:] = evidence.role, view.auction.bid
        deals.on_barrel[:] = view.auction.bidder == view.standing.barrel_seat

    def _take_back_gift(self, role: int, seen: Card | None) -> Ints:
        held, guesses = self._held, np.arange(len(self._weights))
        if seen:
            places: Ints = np.full_like(held[role], place_of(seen))
        else:
            from_talon = held[role] & mask_of(self._view.talon)
            odds = (by_card(np.where(from_talon, from_talon, held[role])) * _GIFT_ODDS).cumsum(axis=1)
            places = (odds > odds[:, -1:] * self._luck.random((len(guesses), 1))).argmax(axis=1)
            self._weights *= odds[:, -1] / _GIFT_ODDS[places]
        held[role] ^= BIT[places]
        held[DECLARER] |= BIT[places]
        return places

    def replay(self) -> Playouts:
        for gifts in self._gifts:
            self._deals.move(gifts)
        self._deals.contract[:] = self._view.contract or self._view.auction.bid
        for card in self._evidence.plays:
            self._deals.move(place_of(card), is_quiet=card not in self._evidence.declaring)
        return self._deals

    def run(self, count: int) -> Playouts:
        view = self._view
        for gifts in self._gifts:
            self._move(gifts[self._deals.guess])
        if self._evidence.role != DECLARER and (resolve := Resolve.in_contract(view)):
            self._weigh(resolve.chance(self._deals, Act.CONTRACT))
        may_bomb = view.rules.has_bomb and not (view.has_fixed_contract or self._deals.on_barrel[0])
        if self._evidence.role != DECLARER and may_bomb:
            self._weigh(chance_to_play_on(self._deals))
        self._deals.contract[:] = view.contract or view.auction.bid
        for card in self._evidence.plays:
            self._move(place_of(card), is_quiet=card not in self._evidence.declaring)
        self._read_bids()
        deals = self._deals[_in_proportion(self._weights, count, self._luck)]
        deals.guess[:] = np.arange(count) + self._luck.integers(2**20)
        return deals

    def _move(self, places: Ints | int, *, is_quiet: bool = False) -> None:
        is_own = self._deals.role[0] == self._evidence.role
        chance = None if is_own else chance_of_card(self._deals, places, is_quiet=is_quiet)
        self._deals.move(places, is_quiet=is_quiet)
        if chance is not None:
            self._weigh(chance)

    def _read_bids(self) -> None:
        view = self._view
        for role, seat in enumerate(self._evidence.seats):
            if seat != view.seat and (resolve := Resolve.in_auction(view, seat)):
                hands, style = self._held[role, self._deals.guess] & ~mask_of(view.talon), self._deals.style
                callers = bidders(hands, style, view.standing.players, view.conventions)
                self._weights *= resolve.chance(callers, Act.BID)

    def _weigh(self, chance: Floats) -> None:
        weights = self._weights * chance
        faint = FAINT * (weights @ weights) / weights.sum()
        kept = np.flatnonzero(weights > faint * self._luck.random(len(weights)))
        self._deals, self._weights = self._deals[kept], np.maximum(weights[kept], faint)


def _in_proportion(weights: Floats, count: int, luck: Generator) -> NDArray[np.intp]:
    """Draw at even steps through the summed weights, which is less noisy than at random."""
    summed = weights.cumsum()
    steps: Floats = (luck.permutation(count) + luck.random()) / count * summed[-1]
    return np.searchsorted(summed[:-1], steps, side="right")
