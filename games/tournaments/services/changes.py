"""The two ends of every change. An event is locked before its tables, and they before any account."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.tables.errors import Refused
from games.tournaments.models import Tournament

# A running event is looked at every second. A longer silence than this is downtime.
LONGEST_BEAT = timedelta(seconds=5)


def lock(tournament_id: str) -> Tournament:
    """The event, with its timer given back any time for which the portal was down."""
    event = Tournament.objects.select_for_update().get(pk=tournament_id)
    if event.is_running:
        now = timezone.now()
        if event.due_at and not event.paused_at and (gap := now - event.seen_at) > LONGEST_BEAT:
            event.due_at += gap
            event.revision += 1
        event.seen_at = now
        event.save(update_fields=["due_at", "seen_at", "revision"])
    return event


def lock_live(tournament_id: str) -> Tournament:
    event = lock(tournament_id)
    if not event.is_live:
        raise Refused(_("This tournament is over."))
    return event


def save(event: Tournament) -> None:
    event.revision += 1
    event.seen_at = timezone.now()
    event.save()
