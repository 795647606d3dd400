"""A trick, and the cards that may be played to it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .cards import Card, Cards, Suit
from .marriages import Marriage


class Play(NamedTuple):
    seat: int
    card: Card


@dataclass(frozen=True)
class Trick:
    """The cards played so far, the trump under which they were played, and what the lead declared."""

    trump: Suit | None = None
    plays: tuple[Play, ...] = ()
    marriage: Marriage | None = None

    def __len__(self) -> int:
        return len(self.plays)

    @property
    def leader(self) -> int:
        return self.plays[0].seat

    @property
    def led(self) -> Suit:
        return self.plays[0].card.suit

    @cached_property
    def best(self) -> Play:
        """The highest trump, else the highest card of the suit led."""
        best = self.plays[0]
        for play in self.plays[1:]:
            if play.card.beats(best.card, self.trump):
                best = play
        return best

    @cached_property
    def winner(self) -> int:
        return self.best.seat

    @cached_property
    def cards(self) -> Cards:
        return Cards.collect(play.card for play in self.plays)

    @cached_property
    def points(self) -> int:
        return self.cards.points

    def add(self, play: Play, marriage: Marriage | None = None) -> Trick:
        """A marriage's suit is trump from this very trick."""
        trump = (marriage and marriage.suit) or self.trump
        return Trick(trump, (*self.plays, play), marriage or self.marriage)


def playable(hand: Cards, trick: Trick, *, must_overtake: bool = False, must_trump: bool = True) -> Cards:
    """Follow suit, else trump, else anything."""
    if not trick or not (must_trump or hand.of(trick.led)):
        return hand
    cards = hand.of(trick.led) or hand.of(trick.trump) or hand
    if must_overtake:
        return Cards.collect(card for card in cards if card.beats(trick.best.card, trick.trump)) or cards
    return cards


def points_of(seat: int, tricks: tuple[Trick, ...]) -> int:
    """The cards in a seat's finished tricks, plus the marriages that it declared in them."""
    cards = sum(trick.points for trick in tricks if trick.winner == seat)
    return cards + sum(trick.marriage.points for trick in tricks if trick.marriage and trick.leader == seat)
