"""Counting results, in the transaction that makes them. A game belongs to the season in which it ends."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.events import ClubChanged
from accounts.models import Club, User
from core.events import emit
from games.seasons.models import Game, Placing, Season, Standing
from games.seasons.turnover import lock_running
from games.tables.domain.events import GameFinished
from games.tables.domain.purposes import Purpose
from games.tables.domain.state import TableState
from games.tournaments.events import TournamentFinished

LEAST_MEMBERS = 2
FOR_PLAYING, FOR_A_TIE, FOR_BEING_AHEAD = 1, 1, 2


class Finisher(NamedTuple):
    """A person in a game, with or without an account. Computer players are left out."""

    user_id: int | None
    place: int


def placings_of(finishers: Sequence[Finisher], club: Club) -> list[Placing]:
    members, places = club.members.user_ids(), [each.place for each in finishers]
    placings = []
    for user_id, place in finishers:
        if user_id and user_id in members:
            ties, behind = places.count(place) - 1, sum(other > place for other in places)
            points = FOR_PLAYING + FOR_A_TIE * ties + FOR_BEING_AHEAD * behind
            placings.append(Placing(user_id=user_id, place=len(places) - behind - ties, points=points))
    return placings if len(placings) >= LEAST_MEMBERS else []


def table_finished(event: GameFinished) -> None:
    """A tournament counts as a whole, and not by its tables."""
    if event.table.club_id and event.table.purpose == Purpose.ORDINARY:
        count_table(event.table, event.table.club_id)


def count_table(table: TableState, club_id: str) -> None:
    finishers = [Finisher(seat.user_id, seat.place) for seat in table.seats if seat.user_id and seat.place]
    _count(club_id, Game.Kind.TABLE, table.id, finishers)


def tournament_finished(event: TournamentFinished) -> None:
    tournament = event.tournament
    if tournament.club_id:
        entries = tournament.entries.people().contending().ranked()
        finishers = [Finisher(entry.user_id, entry.rank) for entry in entries if entry.rank]
        _count(tournament.club_id, Game.Kind.TOURNAMENT, tournament.pk, finishers)


def _count(club_id: str, kind: Game.Kind, key: str, finishers: Sequence[Finisher]) -> None:
    season = lock_running(club_id)
    if placings := placings_of(finishers, season.club):
        store(Game(kind=kind, key=key), season, placings)


def store(game: Game, season: Season, placings: Sequence[Placing]) -> None:
    game.season, game.revision = season, game.revision + 1
    game.finished_at = (game.finished_at or timezone.now()) if placings else None
    game.save()
    game.placings.all().delete()
    for placing in placings:
        placing.game = game
    Placing.objects.bulk_create(placings)
    emit(ClubChanged(season.club_id))


@transaction.atomic
def move_placings(*, guest: User, account: User) -> None:
    """For a guest who has logged in. Where both have a line, each keeps their own."""
    Placing.objects.filter(user=guest).exclude(game__placings__user=account).update(user=account)
    Standing.objects.filter(user=guest).exclude(season__standings__user=account).update(user=account)
    Game.objects.filter(objector=guest).update(objector=account)
