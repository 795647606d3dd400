"""A fast copy of the rules of play, for many deals in step. Its test holds it to the engine.

Roles count clockwise from the declarer, who is 0. With two players, role 2 holds the unused talon, and any
cards that are laid aside.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine import Conventions

from .masks import ACES, ALL, BIT, HIGHER, MARRIAGE, MARRIAGE_POINTS, POINTS, SUIT, Flags, Ints, stands_still

DECLARER = 0
ASIDE = 2
ROLES = 3


@dataclass
class Playouts:
    """Each column of `state` is a deal. Being one array, it is quick to copy and to choose from."""

    state: Ints
    players: int
    conventions: Conventions
    given: int = 0
    played: int = 0

    def __post_init__(self) -> None:
        self._by_role = self.state[: 6 * ROLES].reshape(6, ROLES, -1)
        # `lacks` are the cards that all know a role not to hold. The last two are what a role alone
        # knows of that kind about the next role and the third.
        self.hands, self.points, self.tricks, self.lacks, self.next_lacks, self.third_lacks = self._by_role
        # `beaters` are the cards that would take the trick over, and `unwon` the points not yet in a trick.
        self.role, self.winner, self.trump, self.led, self.beaters, self.pot, self.unwon = self.state[-12:-5]
        self.contract, self.on_barrel = self.state[-5:-3]
        # The hard player's role, the others' style, and the number of the guess that the deal began as.
        self.own_role, self.style, self.guess = self.state[-3:]
        self._columns = np.arange(len(self))

    @classmethod
    def begin(cls, hands: Ints, players: int, conventions: Conventions, *, shown: Ints | int = 0) -> Playouts:
        """The declarer has taken the talon, of which the others were `shown` these cards."""
        deals = cls(np.zeros((6 * ROLES + 12, hands.shape[1]), np.int32), players, conventions)
        deals.hands[:] = hands
        deals.unwon[:] = conventions.rules.card_points
        deals.guess[:] = deals._columns
        if players == ROLES:
            deals.next_lacks[1] = deals.third_lacks[2] = shown
        elif not deals.lays_aside:
            deals.third_lacks[1] = shown
        return deals

    def __len__(self) -> int:
        return int(self.state.shape[1])

    def __getitem__(self, columns: NDArray[np.integer[Any]]) -> Playouts:
        return replace(self, state=self.state.take(columns, axis=1))

    def joined(self, others: Sequence[Playouts]) -> Playouts:
        return replace(self, state=np.hstack([each.state for each in (self, *others)]))

    @property
    def lays_aside(self) -> bool:
        return self.conventions.discard and self.players < ROLES

    @property
    def receivers(self) -> tuple[int, ...]:
        """The role that gets each of the cards which the declarer parts with."""
        return (ASIDE, ASIDE) if self.lays_aside else tuple(range(1, self.players))

    @property
    def is_giving(self) -> bool:
        return self.given < len(self.receivers)

    @property
    def is_over(self) -> bool:
        out_of_play = 0 if self.players == ROLES else 4 if self.lays_aside else 2
        return self.played == ALL.bit_count() - out_of_play

    @property
    def may_declare(self) -> bool:
        return self.played >= self.players * self.conventions.rules.tricks_before_marriage

    def stands_still(self, contract: Ints) -> Flags:
        return stands_still(contract, self.on_barrel != 0, self.conventions)

    def of_role(self, field: Ints, role: Ints | None = None) -> Ints:
        """A field that goes by role, for the one on turn unless another is named."""
        return field.take(self._cells(self.role if role is None else role))

    def on_turn(self) -> Ints:
        """Every field that goes by role, for the one on turn."""
        return self._by_role.reshape(len(self._by_role), -1).take(self._cells(self.role), axis=1)

    def legal(self) -> Ints:
        """The cards that the role on turn may give or play."""
        hand = self.of_role(self.hands)
        if not self.played % self.players:
            return hand
        cards = hand & self.led
        if self.conventions.must_trump:
            cards = _first_of(cards, hand & self.trump)
        if self.conventions.must_overtake:
            cards = _first_of(cards & self.beaters, cards)
        return _first_of(cards, hand)

    def declared_by(self, places: Ints | int) -> Ints:
        """The cards of the marriage that playing this card would declare, if any."""
        marriage = self._marriage_of(places) * (self.may_declare and not self.played % self.players)
        return np.where(self.of_role(self.hands) & marriage == marriage, marriage, 0)

    def move(self, places: Ints | int, *, is_quiet: Flags | bool = False) -> None:
        """Give or play a card in every deal. A quiet one declares nothing."""
        if self.is_giving:
            self._give(BIT[places])
        else:
            self._play(places, is_quiet)

    def _give(self, card: Ints) -> None:
        receiver = self.receivers[self.given]
        self.given += 1
        self.hands[DECLARER] ^= card
        self.hands[receiver] |= card
        (self.third_lacks if receiver == 1 else self.next_lacks)[DECLARER] |= card

    def _play(self, places: Ints | int, is_quiet: Flags | bool) -> None:
        card, suit, cells = BIT[places], SUIT[places], self._cells(self.role)
        if self.played % self.players:
            no_trumps = self.trump * (suit != self.trump) if self.conventions.must_trump else 0
            missing = (self.led | no_trumps) * (suit != self.led)
            self.lacks.reshape(-1)[cells] |= missing
            takes = card & self.beaters != 0
        else:
            if self.may_declare:
                self._declare(places, cells, is_quiet)
            self.led[:], takes = suit, np.True_
        np.copyto(self.winner, self.role, where=takes)
        np.copyto(self.beaters, HIGHER[places] | self.trump & ~suit, where=takes)
        self.hands &= ~card
        self.pot += POINTS[places]
        self.played += 1
        if self.played % self.players:
            self.role[:] = (self.role + 1) % self.players
        else:
            self._gather_trick()

    def _marriage_of(self, places: Ints | int) -> Ints:
        return MARRIAGE[places] if self.conventions.ace_marriage else MARRIAGE[places] & ~ACES

    def _declare(self, places: Ints | int, cells: NDArray[np.intp], is_quiet: Flags | bool) -> None:
        shown = np.where(is_quiet, 0, self.declared_by(places))
        self.points.reshape(-1)[cells] += MARRIAGE_POINTS[places] * (shown != 0)
        np.copyto(self.trump, SUIT[places], where=shown & ~ACES != 0)
        leader_lacks = self.lacks.take(cells)
        if not self.conventions.quiet_lead:
            leader_lacks |= self._marriage_of(places) & ~shown & ~ACES
        self.lacks |= shown
        self.lacks.put(cells, leader_lacks)

    def _gather_trick(self) -> None:
        cells = self._cells(self.winner)
        if self.lays_aside and self.is_over:
            self.pot[:] = self.unwon
        self.points.reshape(-1)[cells] += self.pot
        self.tricks.reshape(-1)[cells] += 1
        self.unwon -= self.pot
        self.role[:] = self.winner
        self.led[:] = self.beaters[:] = self.pot[:] = 0

    def _cells(self, role: Ints) -> NDArray[np.intp]:
        return role * len(self._columns) + self._columns


def _first_of(cards: Ints, otherwise: Ints) -> Ints:
    return np.where(cards, cards, otherwise)
