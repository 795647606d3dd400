"""Shuffles that anyone can check. docs/shuffles.md gives the algorithm, and says what it proves."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .errors import InvalidRecord
from .game import Game
from .layout import Layout
from .standing import Standing

# No word can hold the separators of a deal's seed.
WORD = re.compile("[A-Za-z0-9]{0,32}")


class DealCheck(NamedTuple):
    """The cards that a game has for a deal, beside those that the shuffle gives."""

    deal: int
    redeals: int
    dealt: Layout
    derived: Layout

    @property
    def matches(self) -> bool:
        return self.dealt == self.derived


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

    def check(self, game: Game) -> Iterator[DealCheck]:
        """Work out every deal of a game again, redealt ones too."""
        redeals: Counter[int] = Counter()
        for deal in game.deals:
            number = deal.standing.deal
            yield DealCheck(number, redeals[number], deal.layout, self.layout(deal.standing, redeals[number]))
            redeals[number] += 1


class Proof(NamedTuple):
    """A record's `shuffle`: the secret and the words, and the commitment that they are said to match."""

    shuffle: Shuffle
    commitment: str

    @classmethod
    def read(cls, data: object, players: int) -> "Proof":
        if not isinstance(data, dict):
            raise InvalidRecord('the record has no "shuffle": only records from a table have one')
        secret, commitment, words = data.get("secret"), data.get("commitment"), data.get("words")
        if secret is None:
            raise InvalidRecord("the record has no secret yet: download it again once the game is over")
        if not (isinstance(secret, str) and secret.isprintable() and isinstance(commitment, str)):
            raise InvalidRecord("shuffle.secret and shuffle.commitment must be text")
        if not isinstance(words, list) or len(words) != players:
            raise InvalidRecord(f"shuffle.words must have a word for each of the {players} players")
        if not all(isinstance(word, str) and WORD.fullmatch(word) for word in words):
            raise InvalidRecord("each of shuffle.words must be up to 32 Latin letters and digits")
        return cls(Shuffle(secret, tuple(words)), commitment)

    @property
    def keeps_commitment(self) -> bool:
        return self.shuffle.commitment == self.commitment.lower()
