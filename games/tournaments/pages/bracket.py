"""A knockout as a tree, whose root is the final."""

from collections.abc import Sequence
from typing import NamedTuple

from games.tournaments import knockout, seating
from games.tournaments.models import Tournament
from games.tournaments.pages.cards import Card, matches_of


class Branch(NamedTuple):
    """A table and the tables whose winners sit at it. It has no card until it is seated."""

    round: int
    number: int
    card: Card | None
    feeders: Sequence["Branch"]


def final_of(tournament: Tournament) -> Branch:
    cards = {(match.round, match.number): Card.of(tournament, match) for match in matches_of(tournament)}
    entrants = sum(len(card.places) for card in cards.values() if card.match.round == 1)
    branches: list[Branch] = []
    for stage, sizes in enumerate(knockout.bracket(entrants), start=1):
        seated = [cards.get((stage, number)) for number in range(1, len(sizes) + 1)]
        branches = [
            Branch(stage, number, seated[number - 1], feeders)
            for number, feeders in enumerate(_feeders(branches, sizes, seated), start=1)
        ]
    return branches[0]


def _feeders(branches: list[Branch], sizes: list[int], seated: list[Card | None]) -> list[list[Branch]]:
    """In order until a round is seated, and then as the winners sit: a block may have moved them."""
    cards = [card for card in seated if card]
    if not (branches and cards):
        return seating.split(branches, sizes)
    tables = {place.result.entry_id: index for index, card in enumerate(cards) for place in card.places}
    feeders: list[list[Branch]] = [[] for _size in sizes]
    barren: list[Branch] = []
    for branch in branches:
        places = branch.card.places if branch.card else []
        sent = [place.result.entry_id for place in places if place.result.has_won]
        (feeders[tables[sent[0]]] if sent and sent[0] in tables else barren).append(branch)
    for table, size in zip(feeders, sizes, strict=True):
        table.extend(barren.pop(0) for _seat in range(size - len(table)))
    return [sorted(table, key=lambda branch: branch.number) for table in feeders]
