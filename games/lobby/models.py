from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine import Conventions
from games.tables.domain.clock import SLOW_CLOCKS
from games.tables.domain.combinations import objections
from games.tables.models import Preset
from games.tables.models.terms import Terms, is_still_offered
from games.wording.conventions import Setting, in_short
from games.wording.players import LEVELS

OFFER_COMPUTERS_AFTER = timedelta(seconds=10)
MAX_RULES_NAME = 40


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


def changes_from(preset: Preset, conventions: Conventions) -> dict[str, bool | int]:
    return dict(conventions.as_dict().items() - preset.conventions.as_dict().items())


class ChangedPreset(models.Model):
    """Only the host's own changes are kept, so that the rest follows the preset when it is edited."""

    preset = models.ForeignKey(Preset, models.CASCADE, related_name="+")
    changes = models.JSONField(default=dict)

    class Meta:
        abstract = True

    @property
    def conventions(self) -> Conventions:
        return Conventions.from_dict(self.preset.convention_values | self.changes)


class SavedRules(ChangedPreset):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_rules", db_index=False
    )
    name = models.CharField(max_length=MAX_RULES_NAME)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_set_of_rules_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def summary(self) -> str:
        return in_short(self.conventions)


class Company(models.TextChoices):
    COMPUTERS = "computers"
    FRIENDS = "friends"


class TableSetup(ChangedPreset):
    """A table that one tap opens. `seats` are as `open_table` takes them."""

    seats = models.JSONField()
    clock = models.CharField(max_length=12, blank=True)
    is_rated = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def terms(self) -> Terms:
        """A clock that the preset no longer offers gives way to its usual one."""
        usual = Terms.of_preset(self.preset, is_rated=self.is_rated)
        offered = [*self.preset.offered_clocks, *SLOW_CLOCKS.values()]
        clock = next((each for each in offered if str(each) == self.clock), usual.clock)
        return replace(usual, conventions=self.conventions, clock=clock)

    @property
    def is_offered(self) -> bool:
        is_playable = not any(objections(self.conventions, size=len(self.seats), stake=0))
        return is_playable and is_still_offered(self.terms, self.preset, self.seats)

    @property
    def saved_as(self) -> SavedRules | None:
        return None

    @property
    def changed_rules(self) -> list[Setting]:
        """But for the length, which is told apart."""
        return [Setting(key, value) for key, value in sorted(self.changes.items()) if key != "deal_limit"]

    @property
    def levels(self) -> list[str]:
        return [str(label) for level, label in LEVELS.items() if level in self.seats]


class Setup(TableSetup):
    """How a person last set up a table for this company."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="setups", db_index=False)
    company = models.CharField(max_length=9, choices=Company)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "company"], name="one_setup_a_company")]

    def __str__(self) -> str:
        return f"{self.preset}, with {self.company}"

    @property
    def saved_as(self) -> SavedRules | None:
        alike = SavedRules.objects.filter(user=self.user_id, preset=self.preset) if self.changes else ()
        return next((rules for rules in alike if rules.changes == self.changes), None)

    @property
    def form_url(self) -> str:
        return reverse("lobby:new", args=[self.preset_id], query={"with": self.company})


class ClubSetup(TableSetup):
    """A club's own rules."""

    club = models.OneToOneField("accounts.Club", models.CASCADE, primary_key=True, related_name="+")
    company = "club"

    def __str__(self) -> str:
        return f"{self.preset}, in club {self.pk}"

    @property
    def form_url(self) -> str:
        return reverse("lobby:new", args=[self.preset_id], query={"club": self.club_id})
