"""The standings, with each entrant's games round by round."""

from collections.abc import Iterable
from typing import NamedTuple

from games.tournaments.models import Entry, Result, Tournament


class Row(NamedTuple):
    """`results` has an item for each round so far: None where the entrant did not play."""

    entry: Entry
    results: list[Result | None]


def rows(tournament: Tournament, entries: Iterable[Entry]) -> list[Row]:
    entries = list(entries)
    results = Result.objects.filter(entry__in=entries).select_related("match")
    found = {(result.entry_id, result.match.round): result for result in results}
    return [
        Row(entry, [found.get((entry.pk, number)) for number in range(1, tournament.round + 1)])
        for entry in entries
    ]
