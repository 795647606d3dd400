"""Noting that the portal has been down, or has come back from a backup."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.tables.domain.commands import AfterRestore
from games.tables.models import Health, Status, Table
from games.tables.services.store import execute

# The cluster heartbeat comes twice a second. A longer silence than this is downtime.
LONGEST_BEAT = timedelta(seconds=3)


@transaction.atomic
def note_health(*, restarted: bool = False) -> bool:
    """Note that the portal is up, and say whether it was not. Each timer takes that time back for itself."""
    health, is_first = Health.objects.select_for_update().get_or_create(
        pk=1, defaults={"healthy_at": timezone.now()}
    )
    now = timezone.now()
    gap = now - health.healthy_at
    if was_down := not is_first and (restarted or gap > LONGEST_BEAT):
        health.downtime, health.recovered_at = health.downtime + max(gap, timedelta()), now
    health.healthy_at = now
    health.save()
    return was_down


@transaction.atomic
def after_restore() -> int:
    """Call off what is rated, staked or a tournament's, and say how many. The rest plays on for fun alone."""
    restored = {"restored_at": timezone.now()}
    Health.objects.update_or_create(
        pk=1, defaults=restored, create_defaults={**restored, "healthy_at": timezone.now()}
    )
    table_ids = Table.objects.live().order_by("pk").values_list("pk", flat=True)
    return sum(execute(table_id, AfterRestore()).status == Status.CANCELLED for table_id in table_ids)
