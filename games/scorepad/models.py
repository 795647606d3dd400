"""A scorepad keeps only what was entered. Only `games.scorepad.services` writes it."""

from __future__ import annotations

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import cached_property

from accounts import names
from accounts.models import Club
from games.engine import Conventions, Verb
from games.engine.scoring import DealResult
from games.scorepad.sheet import Sheet
from games.tables.models.tables import new_table_id


class ScorepadQuerySet(models.QuerySet["Scorepad"]):
    def kept_by(self, user_id: int | None) -> ScorepadQuerySet:
        """Those in which this person may write: as a keeper, or as a player who is named by their account.

        In a club's, only members write.
        """
        kept = Q(pk__in=Keeper.objects.filter(user=user_id or 0).values("pad"))
        return self.filter(kept | _naming(user_id), _of_no_other_club(user_id))

    def open_to(self, user_id: int | None, key: str = "") -> ScorepadQuerySet:
        """A club's is for its members, for those whom it names, and for whoever has a key to it."""
        has_key = Q(watch_key=key) | Q(key=key) if key.isalnum() else Q()
        return self.filter(_of_no_other_club(user_id) | _naming(user_id) | has_key)


def _naming(user_id: int | None) -> Q:
    return Q(pk__in=Column.objects.filter(user=user_id or 0).values("pad"))


def _of_no_other_club(user_id: int | None) -> Q:
    return Q(club=None) | Q(club__in=Club.objects.of(user_id))


class Scorepad(models.Model):
    # Whoever has the address may watch, and whoever has the key may become a keeper.
    id = models.CharField(primary_key=True, max_length=12, default=new_table_id, editable=False)
    key = models.CharField(max_length=12, default=new_table_id, editable=False)
    # A club's needs this beside its address, for a visitor to watch.
    watch_key = models.CharField(max_length=12, default=new_table_id, editable=False)
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="scorepads")
    preset = models.ForeignKey("tables.Preset", models.SET_NULL, null=True, related_name="+", db_index=False)
    convention_values = models.JSONField()
    revision = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    # The players have agreed to stop short of the game's end.
    is_stopped = models.BooleanField(default=False)
    finished_at = models.DateTimeField(null=True)

    objects = ScorepadQuerySet.as_manager()

    def __str__(self) -> str:
        return ", ".join(self.names)

    def get_absolute_url(self) -> str:
        return reverse("scorepad:pad", args=[self.pk])

    @property
    def watching_path(self) -> str:
        return reverse(
            "scorepad:pad", args=[self.pk], query={"watch": self.watch_key} if self.club_id else None
        )

    @property
    def conventions(self) -> Conventions:
        return Conventions.from_dict(self.convention_values)

    @cached_property
    def names(self) -> list[str]:
        return list(map(str, self.columns.all()))

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet.of([deal.result for deal in self.deals.all()], self.names, self.conventions)

    def has_key(self, key: str) -> bool:
        return constant_time_compare(key, self.key)


class ColumnManager(models.Manager["Column"]):
    def get_queryset(self) -> models.QuerySet[Column]:
        return super().get_queryset().select_related("user")


class Column(models.Model):
    """One player: an account, or just a name. `score` and `place` are there once the game is over."""

    pad = models.ForeignKey(Scorepad, models.CASCADE, related_name="columns", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="scorepad_columns"
    )
    name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    score = models.IntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)

    objects = ColumnManager()

    class Meta:
        ordering = ["seat"]
        constraints = [
            models.UniqueConstraint(fields=["pad", "seat"], name="one_column_for_each_seat"),
            models.UniqueConstraint(fields=["pad", "user"], name="one_column_for_each_person"),
        ]

    def __str__(self) -> str:
        return self.user.display_name if self.user else self.name


class Keeper(models.Model):
    pad = models.ForeignKey(Scorepad, models.CASCADE, related_name="keepers", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="scorepads_kept")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pad", "user"], name="a_keeper_is_listed_once")]

    def __str__(self) -> str:
        return f"{self.user} at {self.pad_id}"


class EnteredDeal(models.Model):
    pk = models.CompositePrimaryKey("pad", "number")
    pad = models.ForeignKey(Scorepad, models.CASCADE, related_name="deals", db_index=False)
    number = models.PositiveSmallIntegerField()
    declarer = models.PositiveSmallIntegerField()
    contract = models.PositiveSmallIntegerField()
    points = models.JSONField()
    no_trick = models.JSONField()
    ended_by = models.CharField(max_length=7)
    is_dark = models.BooleanField()
    # The scorepad's revision when this was written. A correction names the one that it replaces.
    version = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"{self.pad_id}, deal {self.number}"

    @property
    def result(self) -> DealResult:
        points, no_trick = tuple(self.points), frozenset(self.no_trick)
        return DealResult(self.declarer, self.contract, points, no_trick, Verb(self.ended_by), self.is_dark)
