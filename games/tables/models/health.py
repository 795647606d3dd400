"""When the portal was last whole, and how long it has been down. Downtime is noted here, and nowhere else."""

from __future__ import annotations

from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.tables.domain.timing import Now


class HealthQuerySet(models.QuerySet["Health"]):
    def now(self) -> Now:
        return now_with(*self.values_list(*READINGS).first() or ())


class Health(models.Model):
    """There is one row, which the cluster heartbeat keeps."""

    healthy_at = models.DateTimeField()
    # It only grows. Whatever has a timer notes how much of it has been given back.
    downtime = models.DurationField(default=timedelta)
    recovered_at = models.DateTimeField(null=True)
    restored_at = models.DateTimeField(null=True)

    objects = HealthQuerySet.as_manager()

    def __str__(self) -> str:
        return self.healthy_at.isoformat()


READINGS = ("healthy_at", "downtime", "recovered_at")


def now_with(
    healthy_at: datetime | None = None,
    downtime: timedelta | None = None,
    recovered_at: datetime | None = None,
) -> Now:
    """There are no readings until the portal has first been served."""
    wall = timezone.now()
    return Now(wall, healthy_at or wall, downtime or timedelta(), recovered_at, settings.THOUSAND_PACE)


class WebProcess(models.Model):
    """One that has lately sent its heartbeat."""

    name = models.CharField(primary_key=True, max_length=16)
    beat_at = models.DateTimeField()
    is_well = models.BooleanField()
    # The ids of the tables whose players it serves, and when they were last given time for its trouble.
    tables = models.JSONField(default=list)
    given_time_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name
