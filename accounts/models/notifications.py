"""What people are told, and the browsers that take it by Web Push."""

from typing import Self

from django.contrib.sessions.models import Session
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.users import User

MAX_ENDPOINT_LENGTH = 2000


class NotificationQuerySet(models.QuerySet["Notification"]):
    def holding(self) -> Self:
        """Those that are still true."""
        return self.filter(until__gt=timezone.now())

    def calling(self) -> Self:
        return self.holding().filter(is_read=False)

    def newest_first(self) -> Self:
        return self.select_related("sender").order_by("-pk")


class Notification(models.Model):
    """It holds bare facts, and is worded when it is shown. Tables are known only by key and address."""

    class Kind(models.TextChoices):
        INVITED = "invited", _("You are invited")
        DECLINED = "declined", _("Your invitation is declined")
        UNSEATED = "unseated", _("Your seat is freed")
        STARTED = "started", _("Your table is full")
        TURN = "turn", _("It is your turn")
        PAUSED = "paused", _("A paused game waits for you")
        RESUMED = "resumed", _("A pause is over")
        FINISHED = "finished", _("A game is over")
        ROUND = "round", _("A round begins")
        TOURNAMENT = "tournament", _("A tournament has changed")
        SEEKING = "seeking", _("Somebody wants to play")
        CLUB_GAME = "club_game", _("A game is starting in your club")
        MEETING = "meeting", _("Your club is about to meet")
        CLUB = "club", _("News of your club")

    class Delivery(models.TextChoices):
        WAITING = "waiting"
        PUSHING = "pushing"
        DONE = "done"

    user = models.ForeignKey(User, models.CASCADE, related_name="notifications", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    # Names the occasion, so that a person hears of it once.
    key = models.CharField(max_length=60)
    path = models.CharField(max_length=60)
    table_key = models.CharField(max_length=12, blank=True)
    sender = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    facts = models.JSONField(default=dict)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)
    # When it stops being true. Settling brings that forward.
    until = models.DateTimeField()
    is_read = models.BooleanField(default=False)
    delivery = models.CharField(max_length=7, choices=Delivery, default=Delivery.WAITING)

    objects = NotificationQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "kind", "key"], name="told_once")]
        indexes = [
            models.Index(fields=["user", "until"], condition=Q(is_read=False), name="notifications_unread"),
            models.Index(fields=["table_key", "until"], name="notifications_by_table"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"

    @property
    def holds(self) -> bool:
        return self.until > timezone.now()

    @property
    def is_calling(self) -> bool:
        return self.holds and not self.is_read


class PushSubscription(models.Model):
    """A browser's address at its push service. It goes with the login that gave it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="push_subscriptions")
    session = models.ForeignKey(Session, models.CASCADE, related_name="+")
    # A new password ends the other logins, but leaves their sessions' rows.
    auth_hash = models.CharField(max_length=64)
    endpoint = models.CharField(max_length=MAX_ENDPOINT_LENGTH, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Push subscription {self.pk}"


class Push(models.Model):
    """A notification on its way to one browser. It goes once the push service has taken it."""

    notification = models.ForeignKey(Notification, models.CASCADE, related_name="pushes")
    subscription = models.ForeignKey(PushSubscription, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Push {self.pk}"
