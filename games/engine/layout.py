"""The cards of a deal, as they were dealt."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from .cards import PACK, Card, Cards
from .errors import InvalidDeal
from .standing import Standing


@dataclass(frozen=True, slots=True)
class Layout:
    """A hand for each seat, and one talon or, for two players, two."""

    hands: tuple[Cards, ...]
    talons: tuple[Cards, ...]

    @classmethod
    def parse(cls, hands: Sequence[str], talon: str) -> Layout:
        Cards.parse(talon)  # refuses a card that is there twice
        return cls(tuple(map(Cards.parse, hands)), _talons([*map(Card.parse, talon.split())], len(hands)))

    @classmethod
    def shuffled(cls, seed: str, standing: Standing) -> Layout:
        """Sort the pack by SHA-256 of `seed:card`, deal whole hands from seat 0 on, and leave the talon."""
        pack = sorted(PACK, key=lambda card: hashlib.sha256(f"{seed}:{card}".encode()).digest())
        hands = []
        for size in _hand_sizes(standing):
            hands.append(Cards.collect(pack[:size]))
            del pack[:size]
        return cls(tuple(hands), _talons(pack, standing.players))

    @property
    def talon_text(self) -> str:
        return " ".join(map(str, self.talons))

    def check(self, standing: Standing) -> None:
        """Refuse anything but the whole pack, dealt as this table deals it."""
        if len(self.hands) != standing.players:
            raise InvalidDeal(f"{standing.players} players need as many hands, not {len(self.hands)}")
        for seat, (hand, size) in enumerate(zip(self.hands, _hand_sizes(standing), strict=True)):
            if len(hand) != size:
                raise InvalidDeal(f"seat {seat} must be dealt {size or 'no'} cards, not {len(hand)}")
        sizes = [2, 2] if standing.players == 2 else [3]
        if list(map(len, self.talons)) != sizes:
            raise InvalidDeal(f"the talon must have {sum(sizes)} cards, not {sum(map(len, self.talons))}")
        dealt = Cards()
        for cards in (*self.hands, *self.talons):
            if twice := dealt & cards:
                raise InvalidDeal(f"dealt twice: {twice}")
            dealt |= cards


def _hand_sizes(standing: Standing) -> list[int]:
    size = 10 if standing.players == 2 else 7
    return [0 if seat == standing.resting else size for seat in range(standing.players)]


def _talons(cards: Sequence[Card], players: int) -> tuple[Cards, ...]:
    return tuple(map(Cards.collect, (cards[:2], cards[2:]) if players == 2 else (cards,)))
