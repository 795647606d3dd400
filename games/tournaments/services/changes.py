"""The two ends of every change. A tournament is locked before its tables, and they before any account."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import Refused
from games.tables.models import Health
from games.tournaments.models import Tournament

# A running tournament is looked at every second, and the tables' pulse beats twice as often.
# A longer silence of either is downtime.
LONGEST_BEAT = timedelta(seconds=5)


def lock(tournament_id: str) -> Tournament:
    """The tournament, with its timer given back any time for which the portal was down."""
    tournament = Tournament.objects.select_for_update().get(pk=tournament_id)
    now = up_until = timezone.now()
    if unserved_since := web_down_since():
        up_until = max(unserved_since, tournament.forgiven_until or unserved_since)
        tournament.forgiven_until = now
    if tournament.is_running:
        if now - tournament.seen_at > LONGEST_BEAT:
            up_until = min(up_until, tournament.seen_at)
        if tournament.due_at and not tournament.paused_at and up_until < now:
            tournament.due_at += now - up_until
            tournament.revision += 1
        tournament.seen_at = now
        tournament.save(update_fields=["due_at", "seen_at", "forgiven_until", "revision"])
    return tournament


def web_down_since() -> datetime | None:
    """Scaled out, workers go on looking at tournaments while no web process serves the players."""
    pulse = Health.objects.now().healthy
    return pulse if timezone.now() - pulse > LONGEST_BEAT else None


def lock_live(tournament_id: str) -> Tournament:
    tournament = lock(tournament_id)
    if not tournament.is_live:
        raise Refused(_("This tournament is over."))
    return tournament


def save(tournament: Tournament) -> None:
    tournament.revision += 1
    tournament.seen_at = timezone.now()
    tournament.save()
