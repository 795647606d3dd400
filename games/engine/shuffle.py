"""Shuffles that anyone can check. docs/shuffles.md gives the algorithm, and says what it proves."""

import hashlib
from dataclasses import dataclass

from .layout import Layout
from .standing import Standing


@dataclass(frozen=True, slots=True)
class Shuffle:
    """The table's secret, and the word that each seat added to it."""

    secret: str
    words: tuple[str, ...] = ()

    @property
    def commitment(self) -> str:
        """Published before the game, it binds the table to its secret without giving it away."""
        return hashlib.sha256(self.secret.encode()).hexdigest()

    def layout(self, standing: Standing, redeals: int) -> Layout:
        """The cards for the deal that `standing` is about to play, after so many redeals of it."""
        return Layout.shuffled(f"{self.secret}:{','.join(self.words)}:{standing.deal}:{redeals}", standing)
