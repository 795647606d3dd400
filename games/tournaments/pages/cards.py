"""A round's tables as cards: who sits there, and how the game stands."""

from __future__ import annotations

from dataclasses import dataclass

from django.db.models import Prefetch

from games.tables.models import Seat, Table
from games.tournaments.models import Match, Result, Tournament
from games.tournaments.models.matches import MatchQuerySet
from games.tournaments.services.organising import objection_to_correcting
from games.wording.players import Player


@dataclass(frozen=True)
class Place:
    """`score` is None for a forfeit, and for as long as the table is sealed."""

    seat: Seat
    result: Result
    score: int | None
    is_forfeit: bool
    is_absent: bool


@dataclass(frozen=True)
class Card:
    """`deal` is None once the game has ended."""

    match: Match
    places: list[Place]
    deal: int | None
    may_correct: bool

    @classmethod
    def of(cls, tournament: Tournament, match: Match) -> Card:
        table, results = match.table, list(match.results.all())
        scores = [result.score for result in results] if match.is_over else table.game.scores
        places = []
        for seat, result, score in zip(table.roster, results, scores, strict=True):
            is_forfeit = result.is_forfeit if match.is_over else seat.left_at is not None
            is_absent = not match.is_over and (not seat.has_arrived or seat.away_since is not None)
            shown = None if is_forfeit or table.is_sealed else score
            places.append(Place(seat, result, shown, is_forfeit, is_absent))
        places.sort(key=lambda place: place.result.place or 0)
        deal = None if table.finished_at else table.game.standing.deal
        return cls(match, places, deal, may_correct=not objection_to_correcting(tournament, match))

    @property
    def winner(self) -> Player | None:
        return next((place.seat.player for place in self.places if place.result.has_won), None)

    @property
    def progress(self) -> tuple[object, ...]:
        """All that can change on the card without a change to the tournament."""
        return self.deal, *((place.score, place.is_forfeit, place.is_absent) for place in self.places)


def matches_of(tournament: Tournament) -> MatchQuerySet:
    return tournament.matches.with_results().prefetch_related(Prefetch("table", Table.objects.with_roster()))
