"""How a person likes to play. Somebody who has changed nothing has no row."""

from __future__ import annotations

from collections.abc import Collection

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from .users import User


class Speed(models.TextChoices):
    CALM = "calm", pgettext_lazy("speed", "Calm")
    NORMAL = "normal", pgettext_lazy("speed", "Normal")
    FAST = "fast", pgettext_lazy("speed", "Fast")


class HandOrder(models.TextChoices):
    LOW_FIRST = "low_first", _("Nine to ace")
    HIGH_FIRST = "high_first", _("Ace to nine")


class Cloth(models.TextChoices):
    GREEN = "green", pgettext_lazy("cloth", "Green")
    BLUE = "blue", pgettext_lazy("cloth", "Blue")
    RED = "red", pgettext_lazy("cloth", "Red")
    GREY = "grey", pgettext_lazy("cloth", "Grey")


class PreferencesManager(models.Manager["Preferences"]):
    def of(self, user: User | AnonymousUser) -> Preferences:
        return getattr(user, "preferences", None) or Preferences(user_id=user.pk)

    def of_users(self, user_ids: Collection[int]) -> dict[int, Preferences]:
        stored = self.in_bulk(user_ids)
        return {pk: stored.get(pk) or Preferences(user_id=pk) for pk in user_ids}


class Preferences(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="preferences")
    speed = models.CharField(_("speed"), max_length=6, choices=Speed, default=Speed.NORMAL)
    # Until it is set, it is on when alone with computers, and in slow games.
    plays_forced_cards = models.BooleanField(_("play forced cards"), null=True, blank=True)
    sound = models.BooleanField(_("sounds"), default=True)
    tap_twice = models.BooleanField(_("tap a card twice to play it"), default=False)
    mute = models.BooleanField(_("hide what others say in the chat"), default=False)
    hand_order = models.CharField(
        _("order of the hand"), max_length=10, choices=HandOrder, default=HandOrder.LOW_FIRST
    )
    trumps_first = models.BooleanField(_("trumps on the left"), default=False)
    large_cards = models.BooleanField(_("larger cards"), default=False)
    four_colours = models.BooleanField(_("four-colour deck"), default=False)
    cloth = models.CharField(_("cloth"), max_length=5, choices=Cloth, default=Cloth.GREEN)

    objects = PreferencesManager()

    def __str__(self) -> str:
        return str(self.user)

    def forced_cards_play(self, *, by_default: bool) -> bool:
        return by_default if self.plays_forced_cards is None else self.plays_forced_cards

    def as_dict(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in PREFERENCES}

    def chosen(self) -> dict[str, object]:
        """Those that differ from the defaults."""
        return dict(self.as_dict().items() - Preferences().as_dict().items())


PREFERENCES = [field.name for field in Preferences._meta.fields if not field.primary_key]
