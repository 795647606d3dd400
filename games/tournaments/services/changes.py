"""The two ends of every change. An event is locked before its tables, and they before any account."""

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
    """The event, with its timer given back any time for which the portal was down."""
    event = Tournament.objects.select_for_update().get(pk=tournament_id)
    now = up_until = timezone.now()
    if unserved_since := web_down_since():
        up_until = max(unserved_since, event.forgiven_until or unserved_since)
        event.forgiven_until = now
    if event.is_running:
        if now - event.seen_at > LONGEST_BEAT:
            up_until = min(up_until, event.seen_at)
        if event.due_at and not event.paused_at and up_until < now:
            event.due_at += now - up_until
            event.revision += 1
        event.seen_at = now
        event.save(update_fields=["due_at", "seen_at", "forgiven_until", "revision"])
    return event


def web_down_since() -> datetime | None:
    """Scaled out, workers go on looking at tournaments while no web process serves the players."""
    pulse = Health.objects.now().healthy
    return pulse if timezone.now() - pulse > LONGEST_BEAT else None


def lock_live(tournament_id: str) -> Tournament:
    event = lock(tournament_id)
    if not event.is_live:
        raise Refused(_("This tournament is over."))
    return event


def save(event: Tournament) -> None:
    event.revision += 1
    event.seen_at = timezone.now()
    event.save()
