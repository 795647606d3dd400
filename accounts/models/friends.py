"""Whom a person follows, and their terms for being reached."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.users import User


class Follow(models.Model):
    follower = models.ForeignKey(User, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(User, models.CASCADE, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["follower", "followed"], name="one_follow_a_pair"),
            models.CheckConstraint(condition=~Q(follower=F("followed")), name="nobody_follows_themselves"),
        ]

    def __str__(self) -> str:
        return f"User {self.follower_id} follows {self.followed_id}"


class Audience(models.TextChoices):
    ANYBODY = "anybody", _("Anybody")
    FOLLOWED = "followed", _("Only those you follow")
    NOBODY = "nobody", _("Nobody")


class ContactSettingsManager(models.Manager["ContactSettings"]):
    def of(self, user: User) -> "ContactSettings":
        """The defaults, unsaved, for somebody who has chosen nothing."""
        return self.filter(user=user).first() or ContactSettings(user=user)


class ContactSettings(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    invited_by = models.CharField(
        _("Who may invite you"), max_length=8, choices=Audience, default=Audience.ANYBODY
    )
    seen_by = models.CharField(
        _("Who may see you online"), max_length=8, choices=Audience, default=Audience.ANYBODY
    )
    # The kinds of notification that are switched off, so that a new kind begins switched on.
    unpushed_kinds = models.JSONField(default=list)
    unmailed_kinds = models.JSONField(default=list)
    # Unsubscribing clears it, and so holds for kinds that are added later.
    takes_mail = models.BooleanField(default=True)
    has_quiet_nights = models.BooleanField(default=True)

    objects = ContactSettingsManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Contact settings of user {self.pk}"

    def wants_push(self, kind: str) -> bool:
        return kind not in self.unpushed_kinds

    def wants_mail(self, kind: str) -> bool:
        return self.takes_mail and kind not in self.unmailed_kinds
