"""What a restore does to games in play. Their players may have seen the cards to come, or the secret."""

from django.db import transaction
from django.utils import timezone

from games.tables.models import CallOffReason, CasualReason, Pulse, Table
from games.tables.services.changes import lock, save
from games.tables.services.ending import call_off


@transaction.atomic
def after_restore() -> int:
    """Call off what is rated, staked or a tournament's, and say how many. The rest plays on for fun alone."""
    now, called_off = timezone.now(), 0
    Pulse.objects.update_or_create(
        pk=1, defaults={"restored_at": now}, create_defaults={"restored_at": now, "at": now}
    )
    for table_id in Table.objects.live().order_by("pk").values_list("pk", flat=True):
        table = lock(table_id)
        if table.is_rated or table.stake or table.event_path:
            call_off(table, CallOffReason.RESTORED)
            called_off += 1
        else:
            table.may_count, table.casual_reason = False, CasualReason.RESTORED
        save(table)
    return called_off
