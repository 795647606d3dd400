"""The two ends of every change. A tournament is locked before its tables, and they before any account."""

from collections.abc import Collection
from datetime import timedelta

from django.utils.translation import gettext as _

from core.errors import Refused
from core.events import emit
from games.tables.domain import timing
from games.tables.models import Health
from games.tables.services.downtime import BEAT
from games.tournaments.events import TournamentChanged
from games.tournaments.models import Tournament

# How old the last healthy time may be while all is well.
HEALTH_LAG = timedelta(seconds=2 * BEAT)


def lock(tournament_id: str) -> Tournament:
    """The tournament, with its timer given back any time for which the portal was down."""
    tournament = Tournament.objects.select_for_update().get(pk=tournament_id)
    now = Health.objects.now()
    if now.downtime != tournament.downtime:
        since = timing.forgiven(tournament.waiting_since, tournament.downtime, now)
        if tournament.is_running and tournament.rings_at:
            tournament.due_at = tournament.rings_at + (since - tournament.waiting_since)
        tournament.waiting_since, tournament.downtime = since, now.downtime
        save(tournament)
    return tournament


def lock_live(tournament_id: str) -> Tournament:
    tournament = lock(tournament_id)
    if not tournament.is_live:
        raise Refused(_("This tournament is over."))
    return tournament


def is_time(tournament: Tournament) -> bool:
    """Nothing starts, and no time runs out, while the players cannot reach the portal."""
    now, rings_at = Health.objects.now(), tournament.rings_at
    # Downtime that was noted since the lock has yet to be given back.
    is_served = now.wall - now.healthy <= HEALTH_LAG and now.downtime == tournament.downtime
    return is_served and rings_at is not None and rings_at <= now.wall


def save(tournament: Tournament, *, concerns: Collection[int | None] | None = None) -> None:
    tournament.revision += 1
    tournament.save()
    emit(TournamentChanged(tournament, concerns))
