from collections.abc import Collection
from dataclasses import dataclass

from games.tournaments.models import Tournament


@dataclass(frozen=True, slots=True)
class TournamentChanged:
    """`concerns` has the people for whom it may change what to do next. None is every entrant."""

    tournament: Tournament
    concerns: Collection[int | None] | None = None


@dataclass(frozen=True, slots=True)
class TournamentFinished:
    tournament: Tournament
