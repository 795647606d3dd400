"""A tournament: its plan, and how far it has got. Only `games.tournaments.services` writes it."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, Permission
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import clubs
from accounts.models import MODERATE, Club, User
from core.languages import in_readers_language
from games.engine import Conventions
from games.tables.domain.clock import Clock
from games.tables.models.tables import new_table_id
from games.tables.models.terms import Terms

ORGANISE = "tournaments.organise"

MIN_ENTRANTS = 3
MAX_ENTRANTS = 1000
MAX_ROUNDS = 15
MAX_DEALS = 36
MAX_MINUTES = 240
MAX_BREAK_SECONDS = 3600
MAX_FILL = 100
MAX_FEE = 1000
# A club's organisers need no admin's leave, and so have less room.
MAX_LIVE_IN_CLUB = 5
MAX_COMPUTERS_IN_CLUB = 12
CHECK_IN_WINDOW = timedelta(minutes=30)


class Status(models.TextChoices):
    COMING = "coming", pgettext_lazy("tournament", "Coming")
    PLAYING = "playing", pgettext_lazy("tournament", "In play")
    BREAK = "break", pgettext_lazy("tournament", "Break")
    FINISHED = "finished", pgettext_lazy("tournament", "Finished")
    CANCELLED = "cancelled", pgettext_lazy("tournament", "Cancelled")


RUNNING = (Status.PLAYING, Status.BREAK)
LIVE = (Status.COMING, *RUNNING)


class Format(models.TextChoices):
    SWISS = "swiss", _("Swiss")
    DUPLICATE = "duplicate", _("Duplicate Swiss")
    KNOCKOUT = "knockout", _("Knockout")


class Repeat(models.IntegerChoices):
    """The days from one tournament of a series to the next."""

    NEVER = 0, _("Once")
    DAILY = 1, _("Every day")
    WEEKLY = 7, _("Every week")


class Prizes(models.TextChoices):
    """The percentages of the pot, from the best-placed person down."""

    THREE = "50/30/20", _("Three prizes: 50, 30 and 20%")
    TWO = "65/35", _("Two prizes: 65 and 35%")
    ONE = "100", _("The winner takes all")


def permission_to_organise() -> Permission:
    app_label, codename = ORGANISE.split(".")
    return Permission.objects.get(content_type__app_label=app_label, codename=codename)


def between(low: int, high: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def astir_by(self, moment: datetime) -> TournamentQuerySet:
        """Those that are running, or will be due by then."""
        due = Q(status__in=[Status.COMING, Status.CANCELLED], due_at__lte=moment)
        return self.filter(Q(status__in=RUNNING) | due)

    def listed_for(self, user: User | AnonymousUser) -> TournamentQuerySet:
        """Public tournaments, and the reader's own. A cancelled one matters only to those who were in it."""
        listed = Q(is_public=True) & ~Q(status=Status.CANCELLED)
        if user.is_authenticated:
            listed |= Q(organiser=user, club=None) | Q(pk__in=user.tournament_entries.values("tournament"))
            listed |= Q(club__in=Club.objects.of(user.pk)) & ~Q(status=Status.CANCELLED)
        return self.filter(listed)

    def open_to(self, user: User | AnonymousUser) -> TournamentQuerySet:
        """Whoever has its address may see one, but a club's is for members, entrants and moderators."""
        if not user.is_authenticated:
            return self.filter(club=None)
        if user.has_perm(MODERATE):
            return self.all()
        entered = Q(pk__in=user.tournament_entries.values("tournament"))
        return self.filter(Q(club=None) | Q(club__in=Club.objects.of(user.pk)) | entered)

    def entered_by(self, user: User) -> TournamentQuerySet:
        """The live ones in whose outcome this person has an interest, as even one who has withdrawn does."""
        return self.filter(status__in=LIVE, pk__in=user.tournament_entries.values("tournament"))

    def next_public(self) -> Tournament | None:
        planned = self.filter(status=Status.COMING, is_public=True, due_at__isnull=False)
        return planned.order_by("due_at").first()

    def with_entrant_count(self) -> TournamentQuerySet:
        return self.annotate(entrant_count=Count("entries", filter=Q(entries__is_removed=False)))


class Tournament(models.Model):
    # A tournament by link is as private as its address.
    id = models.CharField(primary_key=True, max_length=12, default=new_table_id, editable=False)
    name = models.CharField(pgettext_lazy("tournament", "name"), max_length=60)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("organiser")
    )
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="tournaments", editable=False)
    is_public = models.BooleanField(_("show in the list of tournaments"), default=True)

    format = models.CharField(_("format"), max_length=9, choices=Format, default=Format.SWISS)
    # A Swiss final comes on top of these. A knockout works its own number out at the start.
    rounds = models.PositiveSmallIntegerField(_("rounds"), default=3, validators=between(1, MAX_ROUNDS))
    has_final = models.BooleanField(_("a final table for the best three"), default=False)
    deals = models.PositiveSmallIntegerField(
        _("deals in a round"), default=6, validators=between(1, MAX_DEALS)
    )
    round_minutes = models.PositiveSmallIntegerField(
        _("minutes for a round"), default=25, validators=between(1, MAX_MINUTES)
    )
    break_seconds = models.PositiveSmallIntegerField(
        _("break between rounds"), default=60, validators=between(0, MAX_BREAK_SECONDS)
    )
    fill_to = models.PositiveSmallIntegerField(
        _("fill up with computer players to"), default=0, validators=between(0, MAX_FILL)
    )
    fee = models.PositiveIntegerField(_("entry fee"), default=0, validators=between(0, MAX_FEE))
    prizes = models.CharField(_("prizes"), max_length=8, choices=Prizes, default=Prizes.THREE)

    # Copied from the preset, so that editing it changes no tournament.
    preset = models.ForeignKey(
        "tables.Preset", models.SET_NULL, null=True, related_name="+", verbose_name=_("preset")
    )
    convention_values = models.JSONField(default=dict, editable=False)
    clock_text = models.CharField(max_length=9, editable=False)
    is_rated = models.BooleanField(_("rated games"), default=False)

    starts_at = models.DateTimeField(pgettext_lazy("tournament", "start"), null=True, blank=True)
    needs_check_in = models.BooleanField(_("players must check in"), default=True)
    repeat = models.PositiveSmallIntegerField(_("repeat"), choices=Repeat, default=Repeat.NEVER)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="next", editable=False)
    # The start that a series counts from, if not this one's own: a change of the clocks may have moved that.
    series_start = models.DateTimeField(null=True, editable=False)

    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.COMING)
    # The latest round that was seated, and the latest that counts in the standings.
    round = models.PositiveSmallIntegerField(default=0)
    scored_round = models.PositiveSmallIntegerField(default=0)
    # The one timer: the start, the round's time cap, the end of the break, or a cancellation's last step.
    due_at = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(null=True)
    # When the timer began to run, and how much of the portal's downtime it has been given back.
    waiting_since = models.DateTimeField(default=timezone.now)
    downtime = models.DurationField(default=timedelta, editable=False)
    revision = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    objects = TournamentQuerySet.as_manager()

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        permissions = [("organise", "Can organise tournaments")]
        indexes = [models.Index(fields=["status", "due_at"], name="tournaments_due")]
        constraints = [
            models.CheckConstraint(
                condition=Q(due_at__isnull=False) | ~Q(status=Status.BREAK), name="a_break_has_an_end"
            ),
            models.CheckConstraint(
                condition=Q(starts_at__isnull=False) | Q(repeat=Repeat.NEVER),
                name="a_series_has_a_start_time",
                violation_error_message=_("A recurring tournament needs a start time."),
            ),
        ]

    def __str__(self) -> str:
        return in_readers_language(self.name)

    def get_absolute_url(self) -> str:
        return reverse("tournaments:tournament", args=[self.id])

    @property
    def terms(self) -> Terms:
        return Terms(
            conventions=replace(Conventions.from_dict(self.convention_values), deal_limit=self.deals),
            clock=Clock.parse(self.clock_text),
            is_rated=self.is_rated,
            preset_id=self.preset_id,
            club_id=self.club_id,
        )

    @property
    def is_coming(self) -> bool:
        return self.status == Status.COMING

    @property
    def is_running(self) -> bool:
        return self.status in RUNNING

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def is_knockout(self) -> bool:
        return self.format == Format.KNOCKOUT

    @property
    def last_round(self) -> int:
        return self.rounds + self.has_final

    @property
    def has_more_rounds(self) -> bool:
        """Withdrawals may leave too few to play the rounds that were planned."""
        return self.round < self.last_round and self.entries.playing().count() > 1

    def is_final(self, number: int) -> bool:
        return number == self.last_round and (self.has_final or self.is_knockout)

    def is_deciding(self, number: int) -> bool:
        """Whether this round is played for places, and not for points."""
        return self.is_knockout or self.is_final(number)

    def is_duplicate(self, number: int) -> bool:
        return self.format == Format.DUPLICATE and not self.is_final(number)

    @property
    def timer_now(self) -> datetime:
        """The present as the timer has it: a pause holds it still."""
        return self.paused_at or timezone.now()

    @property
    def rings_at(self) -> datetime | None:
        return None if self.paused_at else self.due_at

    def set_timer(self, length: timedelta) -> None:
        self.waiting_since, self.due_at = self.timer_now, self.timer_now + length

    @property
    def check_in_opens_at(self) -> datetime | None:
        return self.starts_at - CHECK_IN_WINDOW if self.starts_at and self.needs_check_in else None

    @property
    def is_checking_in(self) -> bool:
        opens_at = self.check_in_opens_at
        return self.is_coming and opens_at is not None and opens_at <= timezone.now()

    @property
    def takes_entries(self) -> bool:
        """A Swiss tournament does for as long as a round other than the final is still to be seated."""
        return self.is_coming or (self.is_running and not self.is_knockout and self.round < self.rounds)

    @property
    def takes_guests(self) -> bool:
        return not self.fee and not self.is_rated

    @property
    def holds_off_fees(self) -> bool:
        """No fee is taken for an organiser who is muted or banned."""
        return bool(self.fee and self.organiser and (self.organiser.is_muted or self.organiser.is_banned))

    @property
    def timer_mark(self) -> str:
        """Names the timer as it is set now, so that a button can say which one it was pressed for."""
        return f"{self.round}-{self.status}-{int(self.due_at.timestamp()) if self.due_at else ''}"

    def may_be_cancelled_by(self, user: User | AnonymousUser) -> bool:
        return self.is_managed_by(user) or user.has_perm(MODERATE)

    def is_managed_by(self, user: User | AnonymousUser) -> bool:
        """By its own organiser, and by any organiser who is on the staff. A club's, by its leaders."""
        if self.club_id:
            return clubs.is_leader(user.pk, self.club_id)
        return (user.pk == self.organiser_id or user.is_staff) and user.has_perm(ORGANISE)
