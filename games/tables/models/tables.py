"""A table, its seats and its log. Only `games.tables.services` writes them."""

from __future__ import annotations

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Prefetch, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.engine import Conventions, Game, Shuffle
from games.tables import rows, snapshots
from games.tables.clock import Clock
from games.tables.models.reasons import CallOffReason, CasualReason, LeaveReason
from games.tables.players import Player, level_choices
from games.tables.wording.payouts import method_choices
from ratings.skill import Shown


def new_table_id() -> str:
    # Whoever has the link may watch, so it must not be guessable.
    return get_random_string(12, "abcdefghjkmnpqrstuvwxyz23456789")


def new_secret() -> str:
    return secrets.token_hex(32)


class Status(models.TextChoices):
    WAITING = "waiting", pgettext_lazy("table", "Waiting for players")
    PLAYING = "playing", pgettext_lazy("table", "In play")
    FINISHED = "finished", pgettext_lazy("table", "Finished")
    CANCELLED = "cancelled", pgettext_lazy("table", "Called off")


LIVE = (Status.WAITING, Status.PLAYING)


class TableQuerySet(models.QuerySet["Table"]):
    def live(self) -> TableQuerySet:
        return self.filter(status__in=LIVE)

    def seating(self, user: User) -> TableQuerySet:
        return self.filter(seats__user=user, seats__left_at=None)

    def get_whole(self, table_id: str) -> Table:
        """A table and its seats as they were at one revision, without taking its lock."""
        while True:
            table = self.get(pk=table_id)
            table.roster = table.read_roster()
            if self.filter(pk=table_id, revision=table.revision).exists():
                return table

    def with_roster(self) -> TableQuerySet:
        seats = Prefetch("seats", Seat.objects.select_related("user"), to_attr="roster")
        return self.prefetch_related(seats)  # type: ignore[no-redef]  # it fills the cached property


class Table(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_table_id, editable=False)
    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.WAITING)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("host")
    )

    # The terms, fixed before the first deal.
    preset = models.ForeignKey("tables.Preset", models.SET_NULL, null=True, related_name="+", db_index=False)
    convention_values = models.JSONField(_("conventions"))
    size = models.PositiveSmallIntegerField()
    turn_seconds = models.PositiveSmallIntegerField()
    bank_seconds = models.PositiveSmallIntegerField()
    has_clock = models.BooleanField(default=True)
    stake = models.PositiveIntegerField(_("stake"), default=0)
    payout = models.CharField(_("payout method"), max_length=9, choices=method_choices)
    is_rated = models.BooleanField(_("rated"), default=False)
    casual_reason = models.CharField(max_length=11, choices=CasualReason, blank=True)
    # Whether it may count for leaderboards. That is settled at the start, so that its players know.
    may_count = models.BooleanField(default=True)
    is_public = models.BooleanField(_("in the lobby"), default=False)

    # A tournament's table plays to the end, and a sealed one is closed to all but its players.
    event_path = models.CharField(max_length=60, blank=True)
    is_sealed = models.BooleanField(default=False)

    # The game. The secret and the snapshot give away every hand.
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    snapshot = models.TextField(blank=True, editable=False)
    redeals = models.PositiveSmallIntegerField(default=0)
    # `seq` is that of the last entry in the log; `revision` grows with every change, logged or not.
    seq = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)
    waiting_since = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True)

    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True)
    call_off_reason = models.CharField(max_length=8, choices=CallOffReason, blank=True)

    objects = TableQuerySet.as_manager()

    # What the row held when a service locked it, so that only the difference is written back.
    as_locked: dict[str, object] | None = None

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="tables_due"),
            models.Index(fields=["status", "created_at"], name="tables_by_status"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["secret"], condition=Q(event_path=""), name="a_secret_is_used_once"
            ),
            models.CheckConstraint(
                condition=Q(due_at__isnull=False) | ~Q(status__in=LIVE), name="a_live_table_has_a_due_time"
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("tables:table", args=[self.id])

    @cached_property
    def roster(self) -> list[Seat]:
        return self.read_roster()

    def read_roster(self) -> list[Seat]:
        clauses = 'LEFT JOIN accounts_user u ON u.id = t.user_id WHERE t.table_id = %s ORDER BY t."index"'
        return rows.select(Seat, clauses, self.id, loaded_name="u.username", loaded_name_of="u.id")

    @property
    def conventions(self) -> Conventions:
        return Conventions.from_dict(self.convention_values)

    @property
    def shuffle(self) -> Shuffle:
        return Shuffle(self.secret, tuple(seat.word for seat in self.roster))

    @property
    def clock(self) -> Clock:
        return Clock(self.turn_seconds, self.bank_seconds)

    @property
    def turn_time(self) -> timedelta | None:
        return self.clock.turn_time if self.has_clock else None

    @property
    def game(self) -> Game:
        """The game from the start of its latest deal. `history.whole_game` has the deals before it."""
        return snapshots.load(self.snapshot)

    @property
    def people(self) -> list[Seat]:
        """The seats of the people who are still at the table."""
        return [seat for seat in self.roster if seat.user_id and not seat.left_at]

    @property
    def leavers(self) -> list[int]:
        """The seats of those who left, earliest first."""
        return [index for _at, index in sorted((s.left_at, s.index) for s in self.roster if s.left_at)]

    @property
    def open_seats(self) -> list[Seat]:
        return [seat for seat in self.roster if not seat.user_id and not seat.bot]

    def make_casual(self, reason: CasualReason) -> None:
        if self.is_rated:
            self.is_rated, self.casual_reason = False, reason

    def is_open_to(self, user_id: int | None) -> bool:
        return not self.is_sealed or any(user_id and seat.user_id == user_id for seat in self.roster)

    def seat_of(self, user_id: int | None) -> Seat | None:
        return next((seat for seat in self.people if seat.user_id == user_id), None)


class Seat(models.Model):
    """A place at a table: open, a person's, or a computer player's."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField(_("seat"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats", verbose_name=_("player")
    )
    bot = models.CharField(_("computer player"), max_length=6, choices=level_choices, blank=True)
    bot_number = models.PositiveSmallIntegerField(default=0)

    word = models.CharField(max_length=32, blank=True)
    rating = models.SmallIntegerField(null=True)
    is_provisional = models.BooleanField(default=False)

    bank = models.DurationField(_("time bank"), default=timedelta)
    has_arrived = models.BooleanField(default=True)
    away_since = models.DateTimeField(_("away since"), null=True)
    left_at = models.DateTimeField(_("left"), null=True)
    leave_reason = models.CharField(max_length=7, choices=LeaveReason, blank=True)
    score = models.SmallIntegerField(_("score"), null=True)
    place = models.PositiveSmallIntegerField(_("place"), null=True)
    rating_change = models.SmallIntegerField(null=True)

    # `Table.roster` reads the person's name along with the seat, and spares a query for the whole user.
    loaded_name = ""
    loaded_name_of: int | None = None

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        ordering = ["index"]
        indexes = [
            models.Index(fields=["user", "left_at"], condition=Q(left_at__isnull=False), name="seats_left")
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "index"], name="one_seat_at_each_place"),
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_for_each_person"),
            models.CheckConstraint(condition=Q(user=None) | Q(bot=""), name="a_person_or_a_computer"),
        ]

    def __str__(self) -> str:
        return self.player.label

    @property
    def player(self) -> Player:
        if self.user_id and self.user_id == self.loaded_name_of:
            return Player(self.loaded_name)
        return Player(self.user.username) if self.user else Player("", self.bot, self.bot_number)

    @property
    def shown_rating(self) -> str:
        """The rating that the player sat down with or, once this game has moved it, the new one."""
        return "" if self.rating is None else str(Shown(self.rating, self.is_provisional))

    @property
    def is_automatic(self) -> bool:
        """A computer moves for this seat, for good or for now."""
        return bool(self.bot or self.left_at or self.away_since)


class LogEntry(models.Model):
    """One step of a game. The log is the truth: a table's snapshot can be rebuilt from it."""

    class Kind(models.TextChoices):
        DEAL = "deal"
        MOVE = "move"
        END = "end"

    pk = models.CompositePrimaryKey("table", "seq")
    table = models.ForeignKey(Table, models.CASCADE, related_name="log", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=4, choices=Kind)
    text = models.CharField(max_length=80, blank=True)
    # A computer made this move in a person's place.
    is_stand_in = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.table_id} #{self.seq}"


class Pulse(models.Model):
    """When the sweep last ran. A gap in it is time that the portal was down."""

    at = models.DateTimeField()
    restored_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.at.isoformat()
