"""Moves, spelled as in a game record."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum

from .cards import Card
from .errors import InvalidCard, InvalidMove, quoted


class Verb(StrEnum):
    LOOK = "look"
    DARK = "dark"
    BID = "bid"
    PASS = "pass"
    TAKE = "take"
    GIVE = "give"
    CONTRACT = "contract"
    PLAY = "play"
    QUIET = "quiet"
    CONCEDE = "concede"
    REDEAL = "redeal"
    FORFEIT = "forfeit"


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A verb, with the number of a bid, contract or talon, or the cards given or played."""

    verb: Verb
    number: int = 0
    cards: tuple[Card, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read `bid 105`, `give 9C JC`, `play Q♥` and the like."""
        try:
            match text.lower().split():
                case [Verb.BID | Verb.CONTRACT | Verb.TAKE as verb, *words]:
                    if len(words) != 1 or not re.fullmatch("[1-9][0-9]{0,5}", words[0]):
                        raise InvalidMove(f"{verb} needs one whole number above 0, in {quoted(text)}")
                    return cls(Verb(verb), int(words[0]))
                case [Verb.PLAY | Verb.QUIET as verb, card]:
                    return cls(Verb(verb), cards=(Card.parse(card),))
                case [Verb.GIVE, *cards] if cards:
                    return cls.give(*map(Card.parse, cards))
                case [Verb.LOOK | Verb.DARK | Verb.PASS | Verb.CONCEDE | Verb.REDEAL | Verb.FORFEIT as verb]:
                    return cls(Verb(verb))
        except InvalidCard as error:
            raise InvalidMove(str(error)) from error
        raise InvalidMove(f"unknown move {quoted(text)}")

    @classmethod
    def play(cls, card: Card) -> Move:
        return cls(Verb.PLAY, cards=(card,))

    @classmethod
    def quiet(cls, card: Card) -> Move:
        """A lead that leaves its marriage undeclared."""
        return cls(Verb.QUIET, cards=(card,))

    @classmethod
    def give(cls, *cards: Card) -> Move:
        """One card for each opponent, clockwise from the declarer; or the two that are laid aside."""
        return cls(Verb.GIVE, cards=cards)

    @property
    def card(self) -> Card:
        """The card of a `play` or a `quiet`."""
        return self.cards[0]

    def __str__(self) -> str:
        if self.number:
            return f"{self.verb} {self.number}"
        return " ".join([self.verb, *[card.code for card in self.cards]])

    def __repr__(self) -> str:
        return f"<Move {self}>"
