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


def final_of(event: Tournament) -> Branch:
    cards = {(match.round, match.number): Card.of(event, match) for match in matches_of(event)}
    entrants = sum(len(card.places) for card in cards.values() if card.match.round == 1)
    branches: list[Branch] = []
    for stage, sizes in enumerate(knockout.bracket(entrants), start=1):
        branches = [
            Branch(stage, number, cards.get((stage, number)), feeders)
            for number, feeders in enumerate(seating.split(branches, sizes), start=1)
        ]
    return branches[0]
