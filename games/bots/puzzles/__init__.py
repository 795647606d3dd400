"""Puzzles: what do you bid, give or lead? docs/bots.md says how they are judged."""

from .finding import find_puzzles, judge
from .puzzle import Fact, Kind, Option, Puzzle, Theme
from .shelf import shipped

__all__ = ["Fact", "Kind", "Option", "Puzzle", "Theme", "find_puzzles", "judge", "shipped"]
