from celery import shared_task

from games.tournaments import services
from games.tournaments.models import Tournament

# Another look is always on its way, so a step that has waited this long is dropped.
STALE_SECONDS = 5


@shared_task
def look() -> None:
    """A task for each tournament, so that a broken one holds up no other."""
    for tournament_id in Tournament.objects.needing_a_look().values_list("pk", flat=True):
        advance.delay(tournament_id)


@shared_task(expires=STALE_SECONDS)
def advance(tournament_id: str) -> None:
    services.advance(tournament_id=tournament_id)
