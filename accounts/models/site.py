"""What a host chooses for their portal, and the key by which they first get in."""

import secrets
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator, URLValidator
from django.db import models
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

CACHE_KEY = "site-settings"
# A change is written through. This bounds only how long a process that missed it can be wrong.
CACHED_SECONDS = 60


def new_key() -> str:
    return secrets.token_hex(16)


class SignUp(models.TextChoices):
    OPEN = "open", _("Open: anybody may look, play as a guest and sign up")
    INVITATION = "invitation", _("By invitation: for members only, and people sign up by your link")
    CLOSED = "closed", _("Closed: for members only, and you make the accounts")


class SiteSettingsManager(models.Manager["SiteSettings"]):
    def stored(self) -> "SiteSettings":
        return self.first() or SiteSettings()

    def current(self) -> "SiteSettings":
        """Every page reads this, so it is cached. To change it, use `accounts.site`."""
        site: SiteSettings | None = cache.get(CACHE_KEY)
        if site is None:
            # Not `set`, which could overwrite a change that was made since the read.
            cache.add(CACHE_KEY, site := self.stored(), CACHED_SECONDS)
        return site


class SiteSettings(models.Model):
    """One row, and none until something is chosen."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(max_length=30, blank=True)
    contact = models.CharField(max_length=200, blank=True)
    privacy_note = models.TextField(max_length=5000, blank=True)
    language = models.CharField(max_length=10, default=settings.LANGUAGE_CODE)
    sign_up = models.CharField(max_length=10, choices=SignUp, default=SignUp.OPEN)
    invitation_key = models.CharField(max_length=32, default=new_key, editable=False)

    objects = SiteSettingsManager()

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return self.name or gettext("Thousand")

    @property
    def is_private(self) -> bool:
        return self.sign_up != SignUp.OPEN

    @property
    def contact_link(self) -> str:
        """Empty for a contact that is neither an email nor a web address, such as a phone number."""
        for prefix, validate in (("", URLValidator(["http", "https"])), ("mailto:", EmailValidator())):
            try:
                validate(self.contact)
            except ValidationError:
                continue
            return prefix + self.contact
        return ""

    def admits(self, user: Any) -> bool:
        """Anybody can be a guest, so on a private portal a guest is a stranger."""
        return not self.is_private or (user.is_authenticated and not user.is_guest)

    def lets_sign_up(self, invitation: str) -> bool:
        is_invited = constant_time_compare(invitation, self.invitation_key)
        return self.sign_up == SignUp.OPEN or (self.sign_up == SignUp.INVITATION and is_invited)


class AdminKey(models.Model):
    """The secret in the link that makes the first admin. It is deleted as soon as there is one."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    value = models.CharField(max_length=32, default=new_key)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "The first admin's key"
