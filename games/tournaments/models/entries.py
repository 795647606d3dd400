"""Who is in an event, where they sat, how they did, and what its organiser said."""

from __future__ import annotations

from django.conf import settings
from django.db import models
from django.db.models import F, Prefetch, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.tables.players import Player
from games.tournaments.models.events import Status, Tournament

MAX_NOTICE_LENGTH = 300
PODIUM = 3
TROPHIES_SHOWN = 12


class EntryQuerySet(models.QuerySet["Entry"]):
    def playing(self) -> EntryQuerySet:
        """Those whom the next round would seat."""
        return self.filter(has_withdrawn=False, is_removed=False, is_out=False)

    def of(self, user_id: int | None) -> EntryQuerySet:
        """A stranger has none."""
        return self.none() if user_id is None else self.filter(user_id=user_id)

    def people(self) -> EntryQuerySet:
        return self.filter(user__isnull=False)

    def ranked(self) -> EntryQuerySet:
        """The standings or, before there are any, the order of entry."""
        entries = self.filter(is_removed=False).select_related("user")
        return entries.order_by(F("rank").asc(nulls_last=True), "pk")

    def on_podium(self) -> EntryQuerySet:
        return self.filter(tournament__status=Status.FINISHED, rank__lte=PODIUM, games__gt=0)

    def trophies_of(self, user: User) -> EntryQuerySet:
        won = self.on_podium().filter(user=user).select_related("tournament")
        return won.order_by("rank", "-tournament__finished_at")[:TROPHIES_SHOWN]


class Entry(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="tournament_entries"
    )
    bot = models.CharField(max_length=6, blank=True)
    bot_number = models.PositiveSmallIntegerField(default=0)

    is_checked_in = models.BooleanField(default=False)
    has_withdrawn = models.BooleanField(default=False)
    is_removed = models.BooleanField(default=False)
    # Knocked out, or not in the final.
    is_out = models.BooleanField(default=False)
    paid = models.PositiveIntegerField(default=0)
    prize = models.PositiveIntegerField(default=0)
    # Drawn at the start. It seats the first round, and is the last tie-break.
    lot = models.PositiveSmallIntegerField(null=True)

    # The entrant's line in the standings, worked out afresh from the results after every round.
    rank = models.PositiveSmallIntegerField(null=True)
    games = models.PositiveSmallIntegerField(default=0)
    points = models.DecimalField(max_digits=5, decimal_places=2, default=0)
    score = models.IntegerField(default=0)
    contracts = models.PositiveSmallIntegerField(default=0)

    objects = EntryQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user"], name="one_entry_for_each_person"),
            models.UniqueConstraint(fields=["tournament", "lot"], name="one_entry_for_each_lot"),
            models.CheckConstraint(
                condition=Q(user__isnull=False, bot="") | (Q(user=None, paid=0, prize=0) & ~Q(bot="")),
                name="a_person_or_an_unpaid_computer",
            ),
        ]

    def __str__(self) -> str:
        return self.player.label

    @property
    def player(self) -> Player:
        return Player(self.user.username if self.user else "", self.bot, self.bot_number)

    @property
    def is_playing(self) -> bool:
        return not (self.has_withdrawn or self.is_removed or self.is_out)


class MatchQuerySet(models.QuerySet["Match"]):
    def with_results(self) -> MatchQuerySet:
        return self.prefetch_related(Prefetch("results", Result.objects.select_related("entry__user")))


class Match(models.Model):
    """One table of one round."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    table = models.OneToOneField("tables.Table", models.PROTECT, related_name="+")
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


class Result(models.Model):
    """One seat of a match. Without an entry, it is a computer player that only makes up the number."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="results", db_index=False)
    seat = models.PositiveSmallIntegerField()
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="results")

    # What happened at the table, or what the organiser says did. `totals` has the score after each deal.
    totals = models.JSONField(default=list)
    contracts = models.PositiveSmallIntegerField(default=0)
    is_forfeit = models.BooleanField(default=False)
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


class Notice(models.Model):
    """A line in an event's public log."""

    class Kind(models.TextChoices):
        ANNOUNCEMENT = "announcement"
        CORRECTION = "correction"
        REMOVAL = "removal"
        CANCELLATION = "cancellation"
        TOO_FEW = "too_few"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=12, choices=Kind)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    text = models.CharField(max_length=MAX_NOTICE_LENGTH, blank=True)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    # A correction's table and scores. A forfeit has no score.
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    before = models.SmallIntegerField(null=True)
    after = models.SmallIntegerField(null=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text
