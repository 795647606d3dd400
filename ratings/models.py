"""Games and results are the record. Careers and standings are running totals, and can be rebuilt."""

from datetime import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from accounts.models import User
from ratings.skill import NEWCOMER, PROVISIONAL_GAMES, Shown, Skill


class Pool(models.TextChoices):
    """The kinds of game that are rated apart."""

    FULL = "full", pgettext_lazy("games", "Full")
    SHORT = "short", pgettext_lazy("games", "Short")
    SLOW = "slow", pgettext_lazy("games", "Slow")
    SOLO = "solo", pgettext_lazy("games", "Solo")


class Period(models.TextChoices):
    WEEK = "week", pgettext_lazy("period", "Week")
    MONTH = "month", pgettext_lazy("period", "Month")
    ALL = "all", pgettext_lazy("period", "All time")

    def key(self, moment: datetime) -> str:
        """Names the week or month that holds the moment: 2026-W52, 2026-12, or all."""
        pattern = {Period.WEEK: "%G-W%V", Period.MONTH: "%Y-%m", Period.ALL: "all"}[self]
        return timezone.localdate(moment).strftime(pattern)


class Game(models.Model):
    """A finished game. Ratings change in the order of these rows' ids."""

    key = models.CharField(max_length=64, unique=True)
    pool = models.CharField(max_length=5, choices=Pool)
    finished_at = models.DateTimeField()
    # The people's ids in order, by which the daily limit knows the same accounts again.
    party = models.CharField(max_length=100)
    is_rated = models.BooleanField(help_text="It was played as a rated game.")
    is_counted = models.BooleanField(help_text="It counts for leaderboards and, if rated, for ratings.")

    class Meta:
        indexes = [models.Index(fields=["party", "finished_at"], name="game_by_party")]

    def __str__(self) -> str:
        return self.key


class WithStatistics(models.Model):
    """What a player did at the table, in one game or in all."""

    deals = models.PositiveIntegerField(default=0)
    contracts = models.PositiveIntegerField(default=0)
    contracts_made = models.PositiveIntegerField(default=0)
    contract_total = models.PositiveIntegerField(default=0)
    marriages = models.PositiveIntegerField(default=0)
    bolts = models.PositiveIntegerField(default=0)
    barrels = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


STATISTICS = [field.name for field in WithStatistics._meta.fields]


class Result(WithStatistics):
    """How one person or computer player finished a game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="results", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="results", db_index=False
    )
    bot = models.CharField(max_length=10, blank=True)
    place = models.PositiveSmallIntegerField()
    score = models.IntegerField()
    has_left = models.BooleanField(default=False)
    points = models.IntegerField(default=0)
    rating = models.IntegerField(null=True, help_text="The shown rating after a game that moved it.")
    rating_change = models.IntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_result_a_seat"),
            models.UniqueConstraint(fields=["user", "game"], name="one_result_a_person"),
            models.CheckConstraint(condition=Q(user__isnull=False) | ~Q(bot=""), name="result_has_a_player"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat} in game {self.game_id}"

    @property
    def won(self) -> bool:
        return self.place == 1 and not self.has_left


class CareerQuerySet(models.QuerySet["Career"]):
    def of(self, user: User) -> dict[str, "Career"]:
        """The person's career in every pool: a newcomer's, unsaved, where they have not played."""
        stored = {career.pool: career for career in self.filter(user=user)}
        return {pool: stored.get(pool) or Career(user=user, pool=pool) for pool in Pool.values}


class Career(WithStatistics):
    """A person's rating in one pool, and their totals over all its games, casual ones too."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="careers", db_index=False)
    pool = models.CharField(max_length=5, choices=Pool)
    mu = models.FloatField(default=NEWCOMER.mu)
    sigma = models.FloatField(default=NEWCOMER.sigma)
    rated_games = models.PositiveIntegerField(default=0)
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    points = models.BigIntegerField(default=0)

    objects = CareerQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "pool"], name="one_career_a_pool")]

    def __str__(self) -> str:
        return f"User {self.user_id} in {self.pool} games"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def shown(self) -> Shown:
        return Shown(self.skill.rating, is_provisional=self.rated_games < PROVISIONAL_GAMES)

    @property
    def average_contract(self) -> int | None:
        return round(self.contract_total / self.contracts) if self.contracts else None


class Standing(models.Model):
    """A person's totals over the games that count, in one pool and one week, one month or all time."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="standings", db_index=False
    )
    pool = models.CharField(max_length=5, choices=Pool)
    period = models.CharField(max_length=8)
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    points = models.BigIntegerField(default=0)
    rating = models.IntegerField(null=True, help_text="After the period's last rated game, if it had one.")
    is_provisional = models.BooleanField(default=True)
    last_month = models.CharField(
        max_length=7, blank=True, help_text="For all time: that of the latest game."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "pool", "period"], name="one_standing_a_period")
        ]
        # Each is a leaderboard in order, so that paging and ranking never read the table itself.
        indexes = [
            models.Index(
                fields=["pool", "period", f"-{measure}", "user", "last_month"], name=f"standing_by_{measure}"
            )
            for measure in ["rating", "points", "wins"]
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} in {self.pool} games, {self.period}"

    @property
    def shown(self) -> Shown | None:
        return None if self.rating is None else Shown(self.rating, self.is_provisional)
