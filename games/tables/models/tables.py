"""A table, its seats and its log. Only `games.tables.services` writes them."""

from __future__ import annotations

import json
import secrets
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Prefetch, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.engine import Conventions, Game, Shuffle
from games.tables.domain import snapshots
from games.tables.domain.clock import Clock
from games.tables.domain.draft import LogKind
from games.tables.domain.purposes import Purpose
from games.tables.domain.reasons import CallOffReason, CasualReason, LeaveReason
from games.tables.domain.state import LIVE, Readiness, SeatState, Status, TableState
from games.wording.payouts import method_choices
from games.wording.players import Player, level_choices


def new_table_id() -> str:
    # Whoever has the link may watch, so it must not be guessable.
    return get_random_string(12, "abcdefghjkmnpqrstuvwxyz23456789")


def new_secret() -> str:
    return secrets.token_hex(32)


class TableQuerySet(models.QuerySet["Table"]):
    def live(self) -> TableQuerySet:
        return self.filter(status__in=LIVE)

    def with_open_seat(self) -> TableQuerySet:
        open_seats = Seat.objects.filter(table=OuterRef("pk"), user=None, bot="", invitee=None)
        return self.filter(Exists(open_seats), status=Status.WAITING)

    def seating(self, user: User) -> TableQuerySet:
        return self.filter(seats__user=user, seats__left_at=None)

    def get_whole(self, table_id: str) -> Table:
        """A table and its seats as they were at one revision, without taking its lock."""
        while True:
            table = self.get(pk=table_id)
            table.roster = list(table.seats.select_related("user", "invitee"))
            # Once a game is over, its seats change only as it is unsealed.
            if (table.status not in LIVE and not table.is_sealed) or self.filter(
                pk=table_id, revision=table.revision
            ).exists():
                return table

    def with_roster(self) -> TableQuerySet:
        seats = Prefetch("seats", Seat.objects.select_related("user", "invitee"), to_attr="roster")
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
    turn_seconds = models.PositiveIntegerField()
    bank_seconds = models.PositiveSmallIntegerField()
    has_clock = models.BooleanField(default=True)
    stake = models.PositiveIntegerField(_("stake"), default=0)
    payout = models.CharField(_("payout method"), max_length=9, choices=method_choices)
    is_rated = models.BooleanField(_("rated"), default=False)
    casual_reason = models.CharField(max_length=11, choices=CasualReason, blank=True)
    # Whether it may count for leaderboards. That is settled at the start, so that its players know.
    may_count = models.BooleanField(default=True)
    is_public = models.BooleanField(_("in the lobby"), default=False)

    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.ORDINARY)
    # The page of whatever the table is a part of, such as its tournament.
    owner_path = models.CharField(max_length=60, blank=True)
    # A club's table is closed to all but its members, and those who are seated or invited.
    club = models.ForeignKey("accounts.Club", models.PROTECT, null=True, related_name="+", db_index=False)
    # Other tables play the same cards, so it is closed to all but its players.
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
    # How much of `Health.downtime` it has been given back.
    downtime = models.DurationField(default=timedelta)

    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True)
    call_off_reason = models.CharField(max_length=8, choices=CallOffReason, blank=True)
    paused_at = models.DateTimeField(_("paused"), null=True)

    objects = TableQuerySet.as_manager()

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="tables_due"),
            models.Index(fields=["status", "created_at"], name="tables_by_status"),
            models.Index(fields=["created_at"], name="tables_by_age"),
            models.Index(fields=["club", "status"], condition=Q(club__isnull=False), name="tables_by_club"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["secret"], condition=Q(purpose=Purpose.ORDINARY), name="a_secret_is_used_once"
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
        return list(self.seats.select_related("user", "invitee"))

    @property
    def state(self) -> TableState:
        fields = {name: getattr(self, name) for name in TableState._fields[1:]}
        fields["convention_values"] = json.dumps(self.convention_values)
        return TableState(tuple(seat.state for seat in self.roster), **fields)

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
    def game(self) -> Game:
        """The game from the start of its latest deal. `history.whole_game` has the deals before it."""
        return snapshots.load(self.snapshot)

    @property
    def people(self) -> list[Seat]:
        """The seats of the people who are still at the table."""
        return [seat for seat in self.roster if seat.user_id and not seat.left_at]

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

    # Before the first deal.
    readiness = models.CharField(max_length=6, choices=Readiness, default=Readiness.ALWAYS)
    invitee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="invitations", db_index=False
    )
    invited_until = models.DateTimeField(null=True)

    # Copies of the person's preferences, so that a move reads no other row.
    speed = models.CharField(max_length=6, default="normal")
    plays_forced_cards = models.BooleanField(null=True)
    # It was taken, or last moved, from a page of the portal and not by a program.
    in_browser = models.BooleanField(default=False)
    # That page is out of sight.
    is_hidden = models.BooleanField(default=False)
    premove = models.CharField(max_length=7, blank=True)
    # The leads with which it takes the rest of this deal's tricks.
    claim = models.CharField(max_length=32, blank=True)
    # In a row, in a slow game.
    missed_moves = models.PositiveSmallIntegerField(default=0)
    # For a pause or, during one, to go on.
    has_asked = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        ordering = ["index"]
        indexes = [
            models.Index(fields=["user", "left_at"], condition=Q(left_at__isnull=False), name="seats_left"),
            models.Index(fields=["invitee"], condition=Q(invitee__isnull=False), name="seats_reserved"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "index"], name="one_seat_at_each_place"),
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_for_each_person"),
            models.CheckConstraint(condition=Q(user=None) | Q(bot=""), name="a_person_or_a_computer"),
        ]

    def __str__(self) -> str:
        return self.player.label

    @property
    def state(self) -> SeatState:
        fields = {name: getattr(self, name) for name in SeatState._fields[3:]}
        person = self.user or self.invitee
        return SeatState(self.pk, self.index, person.username if person else "", **fields)

    @property
    def player(self) -> Player:
        return self.state.player


class LogEntry(models.Model):
    """One step of a game. The log is the truth: a table's snapshot can be rebuilt from it."""

    Kind = LogKind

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
