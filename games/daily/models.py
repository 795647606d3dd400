"""Days, and people's attempts at them. Only `games.daily.services` writes them."""

from __future__ import annotations

import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.tables.models import Table


def today() -> datetime.date:
    """One day for the whole world, so that everybody has the same cards at the same time."""
    return timezone.now().astimezone(datetime.UTC).date()


class Day(models.Model):
    """It is stored when somebody first plays it."""

    date = models.DateField(primary_key=True)
    # It gives away every hand.
    secret = models.CharField(max_length=64, editable=False)
    # What the hard player scores in each deal, once a job has worked that out.
    par_by_deal = models.JSONField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.date.isoformat()

    def get_absolute_url(self) -> str:
        return reverse("daily:day", args=[self.date])

    @property
    def par(self) -> int | None:
        return sum(self.par_by_deal) if self.par_by_deal else None


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def of(self, user_id: int | None) -> AttemptQuerySet:
        return self.filter(user=user_id) if user_id else self.none()

    def counted(self) -> AttemptQuerySet:
        return self.filter(is_ranked=True, score__isnull=False)

    def on_boards(self) -> AttemptQuerySet:
        return self.counted().exclude(user__in=User.objects.banned())


class Attempt(models.Model):
    """One person's game with a day's cards. Its day is fixed at the start, whenever it ends."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    day = models.ForeignKey(Day, models.PROTECT, related_name="attempts", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_attempts")
    # It is their first, and was begun on the day itself.
    is_ranked = models.BooleanField()
    score = models.SmallIntegerField(null=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["day", "-score"], name="daily_board")]
        constraints = [
            models.UniqueConstraint(
                fields=["user", "day"], condition=Q(is_ranked=True), name="one_ranked_attempt_a_day"
            )
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} on {self.day_id}"
