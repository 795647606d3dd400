"""Unreadable input and an illegal move are different errors."""

import reprlib
from enum import Enum, auto
from typing import Self


class ThousandError(ValueError):
    """The base of every error that the engine raises."""


class InvalidCard(ThousandError):
    """Text that names no card, or names one twice."""


class InvalidMove(ThousandError):
    """Text that is no move in any position."""


class InvalidConventions(ThousandError):
    """An unknown convention, or a value that it cannot have."""


class InvalidStanding(ThousandError):
    """Scores and counts that no game in progress can have."""


class InvalidDeal(ThousandError):
    """Cards that cannot be dealt, or cannot be dealt now."""


class Fault(Enum):
    """What is wrong with a record whose trouble is not with the rules."""

    SIZE = auto()
    ENCODING = auto()
    SYNTAX = auto()
    SHAPE = auto()


class InvalidRecord(ThousandError):
    """A bad record. `deal` and `move` count from 1, and are None when the fault lies higher up.

    `fault` and its `details` let a page say the same in another language.
    """

    def __init__(
        self,
        message: str,
        deal: int | None = None,
        move: int | None = None,
        fault: Fault | ThousandError = Fault.SHAPE,
        **details: int,
    ) -> None:
        super().__init__(message)
        self.deal, self.move, self.fault, self.details = deal, move, fault, details

    @classmethod
    def of(cls, error: ThousandError, deal: int | None = None, move: int | None = None) -> Self:
        return cls(str(error), deal, move, error.fault if isinstance(error, InvalidRecord) else error)

    def located(self) -> str:
        """The message, after the place that it is about."""
        place = ", ".join(f"{name} {n}" for name, n in (("deal", self.deal), ("move", self.move)) if n)
        return f"{place}: {self}" if place else str(self)


class Refusal(Enum):
    """Why a move is illegal. A value is the English message, with places for the details."""

    NO_DEAL = "no deal is in progress"
    CHOOSE_DARK = "must choose to look or to go dark"
    BID_OR_PASS = "must bid or pass"
    TAKE_TALON = "must take talon 1 or talon 2"
    GIVE_CARDS = "must give one card to each opponent"
    LAY_ASIDE = "must lay two cards aside"
    NAME_CONTRACT = "must name the contract"
    PLAY_CARD = "must play a card"
    NEXT_BID = "the next bid is {amount}"
    TOO_LOW = "must be at least {amount}"
    OFF_STEP = "must be a multiple of {step}"
    NEEDS_MARRIAGE = "more than 120 needs a marriage in hand"
    TOO_HIGH = "must not be above {amount}"
    FIXED_CONTRACT = "the contract must stay at {amount}"
    NOT_HELD = "that card is not in the hand"
    GIVEN_TWICE = "the same card cannot be given twice"
    FOLLOW_SUIT = "must follow {suit}"
    PLAY_TRUMP = "must play a trump"
    OVERTAKE = "must beat the trick"
    NO_QUIET_LEAD = "only a lead that would declare a marriage may be quiet, and only under quiet_lead"
    NO_CONCESSION = "conceding is not allowed now"
    NO_REDEAL = "there is no right to a redeal now"
    NO_FORFEIT = "there is no barrel attempt that may be given up now"


class IllegalMove(ThousandError):
    """A move that the rules forbid in this position."""

    def __init__(self, refusal: Refusal, **details: object) -> None:
        super().__init__(refusal.value.format(**details))
        self.refusal = refusal
        self.details = details


def quoted(value: object) -> str:
    """A stranger's input, short and on one line, for a message."""
    return reprlib.repr(value)
