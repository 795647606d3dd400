"""The levels of computer player, and the one that stands in for an absent person."""

from dataclasses import replace
from enum import StrEnum
from random import Random
from typing import assert_never

from games.engine import Move, Verb, View

from . import adept, easy, hard, medium

# The risks and surrenders that only a seat's owner may decide on.
OWNERS_CHOICES = frozenset({Verb.DARK, Verb.BID, Verb.CONCEDE, Verb.FORFEIT})


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    ADEPT = "adept"
    HARD = "hard"


def choose_move(view: View, level: Level, seed: int = 0) -> Move:
    """One of `view.legal`: the same for the same view, level and seed, in any process."""
    if not view.legal:
        raise ValueError("it is not this seat's turn")
    match level:
        case Level.EASY:
            return easy.choose(view, _luck(view, seed))
        case Level.MEDIUM:
            return medium.choose(view)
        case Level.ADEPT:
            return adept.choose(view)
        case Level.HARD:
            return hard.choose(view, _luck(view, seed))
        case _:
            assert_never(level)


def _luck(view: View, seed: int) -> Random:
    # Random digests a text seed with SHA-512, so unlike hash() it is the same in every process.
    return Random(f"{seed} {view.hand} {view.auction.bid}")


def stand_in_move(view: View) -> Move:
    """Play for an absent person: like medium, but never bid, raise, go dark, concede or forfeit."""
    modest = tuple(
        move
        for move in view.legal
        if move.verb not in OWNERS_CHOICES
        and not (move.verb is Verb.CONTRACT and move.number > view.auction.bid)
    )
    return choose_move(replace(view, legal=modest), Level.MEDIUM)
