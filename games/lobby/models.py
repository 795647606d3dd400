from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.tables.models import Preset

OFFER_COMPUTERS_AFTER = timedelta(seconds=10)


class Seeker(models.Model):
    """Somebody who waits for a quick match. `seen_at` is when their page last answered."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    preset = models.ForeignKey(Preset, models.CASCADE, related_name="seekers")
    rating = models.IntegerField()
    since = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.user)

    @property
    def has_waited_long(self) -> bool:
        return self.seen_at - self.since >= OFFER_COMPUTERS_AFTER


class Standby(models.Model):
    """Somebody who has asked to be called when another wants to play."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    until = models.DateTimeField()
    called_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.user)
