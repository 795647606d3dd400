"""What a seat knows for certain about the hidden cards, once the talon has been taken."""

from functools import cache
from itertools import combinations

import numpy as np

from games.engine import PACK, Card, Cards, Marriage, Phase, Trick, View, playable

from .masks import ACES, BIT, Ints, mask_of, place_of
from .playout import ASIDE, DECLARER, ROLES


class Evidence:
    """Everything here goes by role: `seats[role]` is who plays it."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view = view
        self.seats = (view.auction.bidder, *view.standing.after(view.auction.bidder))
        self.role = self.seats.index(view.seat)
        self.gifts = self._gifts()
        self.plays: list[Card] = []
        # The leads that declared a marriage.
        self.declaring = Cards()
        self._played, self._holds, self._lacks = ([Cards()] * ROLES for _ in range(3))
        self._without_four_aces: list[int] = []
        for role, gift in self.gifts:
            self._holds[role] |= gift or Cards()
        for tricks_done, trick in enumerate((*view.tricks, view.trick)):
            for index, (seat, card) in enumerate(trick.plays):
                role = self.seats.index(seat)
                self.plays.append(card)
                self._played[role] |= card
                if index:
                    self._note_follow(role, card, Trick(trick.trump, trick.plays[:index]))
                else:
                    self._note_lead(role, card, trick.marriage, tricks_done)

    def _gifts(self) -> list[tuple[int, Card | None]]:
        """Where each card went that the declarer has parted with, and the card if the seat saw it."""
        view = self.view
        if view.phase is Phase.GIVE:
            return []
        if view.lays_aside:
            return [(ASIDE, card) for card in view.aside] or [(ASIDE, None)] * 2
        seen = dict(view.gifts)
        return [(role, seen.get(seat)) for role, seat in enumerate(self.seats) if role != DECLARER]

    def _note_lead(self, role: int, card: Card, declared: Marriage | None, tricks_done: int) -> None:
        possible = self.view.rules.declared_by(card, PACK, tricks_done=tricks_done)
        if declared:
            self._holds[role] |= declared.cards
            self.declaring |= card
        elif self.view.conventions.quiet_lead:
            return
        elif possible and possible.suit:
            self._lacks[role] |= possible.cards - card
        elif possible and not possible.cards & Cards.collect(self.plays[:-1]):
            self._without_four_aces.append(role)

    def _note_follow(self, role: int, card: Card, trick: Trick) -> None:
        """The player holds no card beside which this one would have been illegal."""
        rules = self.view.rules
        if card.suit is not trick.led:
            self._lacks[role] |= PACK.of(trick.led)
            if not rules.must_trump:
                return
            if card.suit is not trick.trump:
                self._lacks[role] |= PACK.of(trick.trump)
        if rules.must_overtake:
            for other in PACK.of(card.suit):
                if card not in playable(Cards.collect((card, other)), trick, must_overtake=True):
                    self._lacks[role] |= other

    def possible_hands(self) -> Ints:
        """Every way in which the cards may have lain when play began, or may lie now if it has not."""
        view = self.view
        first, last = (role for role in range(ROLES) if role != self.role)
        unseen = PACK - view.hand - Cards.collect(self.plays)
        # Any card of the talon may have been laid aside.
        talon = Cards() if self.role == DECLARER or view.lays_aside else view.talon
        is_for_two = len(self.seats) < ROLES
        held = unseen & (self._holds[first] | (talon if is_for_two else self._lacks[last]))
        free = unseen - held - self._lacks[first] - self._holds[last]
        chosen = _choices(len(free), view.hand_sizes[self.seats[first]] - len(held))

        hands = np.empty((ROLES, len(chosen)), np.int32)
        hands[self.role] = mask_of(view.hand)
        hands[first] = mask_of(held) + BIT[[place_of(card) for card in free]][chosen].sum(axis=1)
        hands[last] = mask_of(unseen) - hands[first]
        hands |= np.array([[mask_of(cards)] for cards in self._played], np.int32)
        # The other defender got one card at most of the talon.
        fits = np.bitwise_count(hands[last] & mask_of(talon)) <= 1
        return hands.compress(fits & (hands[self._without_four_aces] & ACES != ACES).all(axis=0), axis=1)


@cache
def _choices(among: int, count: int) -> Ints:
    return np.array(list(combinations(range(among), count)), np.int32)
