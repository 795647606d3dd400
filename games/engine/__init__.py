"""The rules of Thousand: immutable values, no side effects, only the standard library.

docs/engine.md is the tour.
"""

from .auction import Auction, Call
from .cards import PACK, Card, Cards, Rank, Suit
from .conventions import CONVENTIONS, Convention, Conventions
from .deal import Deal, Gift, Phase, Turn
from .errors import (
    IllegalMove,
    InvalidCard,
    InvalidConventions,
    InvalidDeal,
    InvalidMove,
    InvalidRecord,
    InvalidStanding,
    Refusal,
    ThousandError,
)
from .game import Game
from .layout import Layout
from .marriages import Marriage, marriages_in
from .moves import Move, Verb
from .payout import Debt, Payment, PayoutMethod, final_places, payments
from .records import Record
from .rules import Rules
from .scoring import Ending, Line, Outcome, Reason
from .shuffle import DealCheck, Shuffle
from .standing import Barrel, Standing
from .tricks import Play, Trick, playable, points_of
from .view import View

__all__ = [
    "CONVENTIONS",
    "PACK",
    "Auction",
    "Barrel",
    "Call",
    "Card",
    "Cards",
    "Convention",
    "Conventions",
    "Deal",
    "DealCheck",
    "Debt",
    "Ending",
    "Game",
    "Gift",
    "IllegalMove",
    "InvalidCard",
    "InvalidConventions",
    "InvalidDeal",
    "InvalidMove",
    "InvalidRecord",
    "InvalidStanding",
    "Layout",
    "Line",
    "Marriage",
    "Move",
    "Outcome",
    "Payment",
    "PayoutMethod",
    "Phase",
    "Play",
    "Rank",
    "Reason",
    "Record",
    "Refusal",
    "Rules",
    "Shuffle",
    "Standing",
    "Suit",
    "ThousandError",
    "Trick",
    "Turn",
    "Verb",
    "View",
    "final_places",
    "marriages_in",
    "payments",
    "playable",
    "points_of",
]
