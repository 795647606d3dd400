"""Noting that the portal has been down, or has come back from a backup."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, F, Q
from django.db.models.functions import Now
from django.utils import timezone

from games.tables.domain.commands import AfterRestore, GiveTime
from games.tables.domain.timing import TIME_FOR_A_FAULT
from games.tables.models import Health, Status, Table, WebProcess
from games.tables.services.store import execute

# Seconds between two beats of a web process.
BEAT = 0.5
# Seconds of silence after which a process is late, in trouble, and taken for dead.
LATE, TROUBLE, DEAD = 1.0, 2.0, 10.0
# Seconds for pages to reconnect after trouble. It must exceed the gap that counts as downtime.
RECOVERY = 3.5
LONGEST_BEAT = timedelta(seconds=2.5)
# How long clocks may have run on before another process was seen to be late.
UNNOTICED = timedelta(seconds=1.5)
# Any player's next request may go to any process. So with this share of them unwell, all clocks stand.
UNWELL_SHARE = 1 / 4


class Findings(NamedTuple):
    was_down: bool = False
    # The tables of processes in trouble, most urgent first.
    owed_time: tuple[str, ...] = ()


def note_beat(*, name: str, is_well: bool, tables: list[str] | None = None) -> Findings:
    """Each process writes its own row, and only the first by name reads them all."""
    values = {"beat_at": Now(), "is_well": is_well} | ({} if tables is None else {"tables": tables})
    if not WebProcess.objects.filter(pk=name).update(**values):
        WebProcess.objects.create(pk=name, **values)
    if WebProcess.objects.filter(pk__lt=name).exclude(_silent(LATE)).exists():
        return Findings()
    unwell = Q(is_well=False) | _silent(LATE)
    found = WebProcess.objects.aggregate(all=Count("pk"), unwell=Count("pk", filter=unwell))
    is_whole = found["unwell"] < UNWELL_SHARE * found["all"]
    owed_time = _owed_time() if is_whole and found["unwell"] else ()
    if found["unwell"]:
        WebProcess.objects.filter(_silent(DEAD + RECOVERY)).delete()
    return Findings(is_whole and note_health(unnoticed=UNNOTICED), owed_time)


def _silent(seconds: float, since: str = "beat_at") -> Q:
    """By the database's clock, which is the same for every machine."""
    return Q(**{f"{since}__lt": Now() - timedelta(seconds=seconds)})


def _owed_time() -> tuple[str, ...]:
    is_owed = Q(given_time_at=None) | _silent(TIME_FOR_A_FAULT.total_seconds(), "given_time_at")
    troubled = WebProcess.objects.filter(Q(is_well=False) | _silent(TROUBLE), is_owed)
    table_ids = {pk for tables in troubled.values_list("tables", flat=True) for pk in tables}
    troubled.update(given_time_at=Now())
    tables = Table.objects.filter(pk__in=table_ids, status=Status.PLAYING, has_clock=True)
    return tuple(tables.order_by("due_at").values_list("pk", flat=True))


def give_time(*, table_id: str) -> None:
    execute(table_id, GiveTime())


def note_health(*, restarted: bool = False, unnoticed: timedelta = timedelta()) -> bool:
    """Note that the portal is up, and say whether it was not. Each timer takes that time back for itself.

    It holds no lock between its statements, so a process that freezes here stops no other.
    """
    healthy_at = Health.objects.filter(pk=1).values_list("healthy_at", flat=True).first()
    now = timezone.now()
    if healthy_at is None:
        Health.objects.get_or_create(pk=1, defaults={"healthy_at": now})
        return False
    was_down = restarted or now - healthy_at > LONGEST_BEAT
    gap = (
        {"downtime": F("downtime") + max(now - healthy_at, timedelta()) + unnoticed, "recovered_at": now}
        if was_down
        else {}
    )
    return bool(Health.objects.filter(pk=1, healthy_at=healthy_at).update(healthy_at=now, **gap)) and was_down


@transaction.atomic
def after_restore() -> int:
    """Call off what is rated, staked or a tournament's, and say how many. The rest plays on for fun alone."""
    restored = {"restored_at": timezone.now()}
    Health.objects.update_or_create(
        pk=1, defaults=restored, create_defaults={**restored, "healthy_at": timezone.now()}
    )
    table_ids = Table.objects.live().order_by("pk").values_list("pk", flat=True)
    return sum(execute(table_id, AfterRestore()).status == Status.CANCELLED for table_id in table_ids)
