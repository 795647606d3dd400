"""Who is in a tournament, and their line in its standings."""

from __future__ import annotations

from django.conf import settings
from django.db import models
from django.db.models import F, Q

from accounts.models import Club, User
from games.tournaments.models.tournaments import Status, Tournament
from games.wording.players import Player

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

    def contending(self) -> EntryQuerySet:
        """Those who may have a prize or a trophy."""
        return self.filter(games__gt=0, is_disqualified=False)

    def on_podium(self) -> EntryQuerySet:
        return self.filter(tournament__status=Status.FINISHED, rank__lte=PODIUM).contending()

    def trophies_of(self, user: User, *, reader_id: int | None = None) -> EntryQuerySet:
        is_known = Q(tournament__club=None) | Q(tournament__club__in=Club.objects.known_to(reader_id))
        won = self.on_podium().filter(is_known, user=user).select_related("tournament")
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
    # The terms are no longer those on which they entered or checked in.
    has_new_terms = models.BooleanField(default=False)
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
    # Banned, or their account is closed. It stays as it was when the tournament finished.
    is_disqualified = models.BooleanField(default=False)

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
