"""Where entrants sat in each round, and how they did."""

from __future__ import annotations

from django.db import models
from django.db.models import Prefetch
from django.urls import reverse

from games.tables.models import Status as TableStatus
from games.tournaments.models.entries import Entry
from games.tournaments.models.tournaments import Tournament


class MatchQuerySet(models.QuerySet["Match"]):
    def with_results(self) -> MatchQuerySet:
        return self.prefetch_related(Prefetch("results", Result.objects.select_related("entry__user")))

    def uncollected(self) -> MatchQuerySet:
        """Those whose game has ended, and is not yet in the results."""
        return self.filter(is_over=False, table__status=TableStatus.FINISHED)

    def voided(self) -> MatchQuerySet:
        """Those whose table was called off, and that have no new one yet."""
        return self.filter(is_over=False, table__status=TableStatus.CANCELLED)


class Match(models.Model):
    """One table of one round."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    table = models.OneToOneField("tables.Table", models.PROTECT, related_name="+")
    # Those at which it was begun before. In a duplicate round they stay sealed with the others.
    voided_tables = models.ManyToManyField("tables.Table", related_name="+")
    # The game has ended, and its scores are in the results.
    is_over = models.BooleanField(default=False)

    objects = MatchQuerySet.as_manager()

    class Meta:
        ordering = ["round", "number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "number"], name="a_round_is_seated_once"),
        ]

    def __str__(self) -> str:
        return f"{self.tournament_id} {self.round}.{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("tables:table", args=[self.table_id])


class PlannedMatch(models.Model):
    """One whose table is yet to be opened. A large round is dealt a few tables at a time."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="planned_matches")
    number = models.PositiveSmallIntegerField()
    # By seat. None is a computer player that only makes up the number.
    entry_ids = models.JSONField()
    sealed_secret = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"{self.tournament_id} {self.number}"


class Result(models.Model):
    """One seat of a match. Without an entry, it is a computer player that only makes up the number."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="results", db_index=False)
    seat = models.PositiveSmallIntegerField()
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="results")

    # What happened at the table, or what the organiser says did. `totals` has the score after each deal.
    totals = models.JSONField(default=list)
    contracts = models.PositiveSmallIntegerField(default=0)
    is_forfeit = models.BooleanField(default=False)
    score_on_leaving = models.SmallIntegerField(default=0)
    is_winner = models.BooleanField(default=False)
    is_corrected = models.BooleanField(default=False)

    # What it earned, once the round is over. `counted` is what it adds to the entry's score.
    place = models.PositiveSmallIntegerField(null=True)
    points = models.DecimalField(max_digits=3, decimal_places=2, null=True)
    counted = models.SmallIntegerField(default=0)

    class Meta:
        ordering = ["seat"]
        constraints = [
            models.UniqueConstraint(fields=["match", "seat"], name="one_result_for_each_seat"),
            models.UniqueConstraint(fields=["match", "entry"], name="one_result_for_each_entry"),
        ]

    def __str__(self) -> str:
        return f"{self.match} #{self.seat}"

    @property
    def score(self) -> int:
        return int(self.totals[-1]) if self.totals else 0

    @property
    def official_score(self) -> int | None:
        return None if self.is_forfeit else self.score

    @property
    def has_won(self) -> bool:
        return self.place == 1 and self.entry_id is not None and not self.is_forfeit
