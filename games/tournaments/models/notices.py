from django.conf import settings
from django.db import models
from django.utils import timezone

from games.tournaments.models.entries import Entry
from games.tournaments.models.matches import Match
from games.tournaments.models.tournaments import Tournament

MAX_NOTICE_LENGTH = 300


class Notice(models.Model):
    """A line in a tournament's public log."""

    class Kind(models.TextChoices):
        ANNOUNCEMENT = "announcement"
        CORRECTION = "correction"
        REMOVAL = "removal"
        CANCELLATION = "cancellation"
        TOO_FEW = "too_few"
        REPLAY = "replay"
        NEW_TERMS = "new_terms"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=12, choices=Kind)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    text = models.CharField(max_length=MAX_NOTICE_LENGTH, blank=True)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    # A correction's table and scores. A forfeit has no score.
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    before = models.SmallIntegerField(null=True)
    after = models.SmallIntegerField(null=True)
    # The names of the tournament's fields that new terms have changed.
    changed = models.JSONField(default=list)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def changed_in_words(self) -> str:
        fields = {field.name: field for field in Tournament._meta.fields}
        return ", ".join(str(fields[name].verbose_name) for name in self.changed)
