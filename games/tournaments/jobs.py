"""A tournament takes its next step when one of its tables ends, and when its timer does."""

from datetime import datetime, timedelta

from django.utils import timezone

from core.jobs import enqueue, every, job, next_beat
from games.tables.domain.events import TableEvent
from games.tournaments import services
from games.tournaments.events import TournamentChanged
from games.tournaments.links import tournament_id_of
from games.tournaments.models import Status, Tournament
from games.tournaments.services import calling

BACKSTOP = timedelta(seconds=10)


@job("tournaments.advance")
def advance(tournament_id: str) -> datetime | None:
    if not (found := Tournament.objects.filter(pk=tournament_id)).exists():
        return None
    services.advance(tournament_id=tournament_id)
    tournament = found.get()
    if tournament.status == Status.PLAYING and tournament.matches.uncollected().exists():
        return timezone.now()
    # A timer that has ended may still be waiting for the portal to be served.
    return tournament.rings_at and max(tournament.rings_at, next_beat())


@job("tournaments.remind")
def remind(tournament_id: str) -> None:
    for tournament in Tournament.objects.filter(pk=tournament_id):
        calling.remind_to_check_in(tournament)


@every(BACKSTOP, "tournaments.backstop")
def backstop() -> None:
    """For what no event tells of, such as downtime, or a tournament that a migration made."""
    for tournament_id in Tournament.objects.astir_by(timezone.now() + BACKSTOP).values_list("pk", flat=True):
        enqueue(advance, tournament_id)


def table_ended(event: TableEvent) -> None:
    """Tables that end within a second share a step, and those that were voided then share their new cards."""
    if tournament_id := tournament_id_of(event.table):
        enqueue(advance, tournament_id, at=next_beat())


def set_timer(event: TournamentChanged) -> None:
    if rings_at := event.tournament.rings_at:
        enqueue(advance, event.tournament.pk, at=rings_at)
    if (opens_at := event.tournament.check_in_opens_at) and opens_at > timezone.now():
        enqueue(remind, event.tournament.pk, at=opens_at)
