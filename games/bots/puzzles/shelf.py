"""The puzzles that ship with the portal. tools/training/puzzles.py makes and checks them."""

import json
from functools import cache
from importlib.resources import files

from .puzzle import Puzzle

SHELF = files(__package__) / "shipped.jsonl"


@cache
def shipped() -> tuple[Puzzle, ...]:
    return tuple(Puzzle.from_dict(json.loads(line)) for line in SHELF.read_text("utf-8").splitlines())
