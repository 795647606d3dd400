"""A club's seasons, and the games that count for them."""

from __future__ import annotations

from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Club, User
from games.tournaments.models.entries import PODIUM, TROPHIES_SHOWN
from games.tournaments.schedule import next_start

MAX_OBJECTION = 200


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()
    started_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField()
    is_over = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "number"], name="one_season_a_number"),
            models.UniqueConstraint(fields=["club"], condition=Q(is_over=False), name="one_running_season"),
        ]
        indexes = [models.Index(fields=["ends_at"], condition=Q(is_over=False), name="seasons_due")]

    def __str__(self) -> str:
        return gettext("Season %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("clubs:season", args=[self.club_id, self.number])

    @property
    def last_moment(self) -> datetime:
        """One that ends at midnight has the day before as its last."""
        return self.ends_at - timedelta(seconds=1)


class Game(models.Model):
    """A table, a tournament or a scorepad, as its season knows it. A scorepad is here before its result."""

    class Kind(models.TextChoices):
        TABLE = "table", _("Table")
        TOURNAMENT = "tournament", _("Tournament")
        SCOREPAD = "scorepad", _("Scorepad")

    class Verdict(models.TextChoices):
        UNCONTESTED = ""
        DISPUTED = "disputed", _("Disputed")
        CONFIRMED = "confirmed", _("Confirmed")
        STRUCK = "struck", _("Struck out")

    season = models.ForeignKey(Season, models.CASCADE, related_name="games", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    key = models.CharField(max_length=12)
    finished_at = models.DateTimeField(null=True)
    verdict = models.CharField(max_length=9, choices=Verdict, blank=True)
    objector = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    objection = models.CharField(max_length=MAX_OBJECTION, blank=True)
    # It grows with each new result and objection, so that a ruling names the one that it answers.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="a_game_counts_once")]
        indexes = [models.Index(fields=["season", "finished_at"], name="games_by_season")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"

    def get_absolute_url(self) -> str:
        return reverse("clubs:game", args=[self.season.club_id, self.kind, self.key])

    @property
    def source_url(self) -> str:
        routes = {"table": "tables:table", "tournament": "tournaments:tournament", "scorepad": "scorepad:pad"}
        return reverse(routes[self.kind], args=[self.key])

    @property
    def counts(self) -> bool:
        return self.verdict in COUNTING


COUNTING = (Game.Verdict.UNCONTESTED, Game.Verdict.CONFIRMED)


class PlacingQuerySet(models.QuerySet["Placing"]):
    def counting_in(self, season: Season) -> PlacingQuerySet:
        return self.filter(game__season=season, game__verdict__in=COUNTING)


class Placing(models.Model):
    """A member's place among the people in a game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="placings", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="club_placings")
    place = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField()

    objects = PlacingQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_placing_a_member")]

    def __str__(self) -> str:
        return f"User {self.user_id} in game {self.game_id}"


class StandingQuerySet(models.QuerySet["Standing"]):
    def on_podium(self) -> StandingQuerySet:
        return self.filter(rank__lte=PODIUM, games__gt=0)

    def trophies_of(self, user: User, *, reader_id: int | None) -> StandingQuerySet:
        won = self.on_podium().filter(user=user, season__club__in=Club.objects.known_to(reader_id))
        return won.select_related("season__club").order_by("rank", "-season__ends_at")[:TROPHIES_SHOWN]


class Standing(models.Model):
    """A line of a season's table. It is stored when the season ends, and worked out until then."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="club_standings")
    rank = models.PositiveSmallIntegerField()
    points = models.PositiveIntegerField(default=0)
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    objects = StandingQuerySet.as_manager()

    class Meta:
        ordering = ["rank", "pk"]
        constraints = [models.UniqueConstraint(fields=["season", "user"], name="one_line_a_member")]

    def __str__(self) -> str:
        return f"User {self.user_id} in season {self.season_id}"


class Meeting(models.Model):
    """A club's weekly time. It keeps its hour in `time_zone` when the clocks change."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="+")
    first_at = models.DateTimeField()
    time_zone = models.CharField(max_length=64)
    remind_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"The meeting of club {self.pk}"

    def next_after(self, moment: datetime) -> datetime:
        if self.first_at > moment:
            return self.first_at
        return next_start(self.first_at, days=7, zone=self.time_zone, after=moment)

    @property
    def next_at(self) -> datetime:
        return self.next_after(timezone.now())
