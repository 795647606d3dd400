"""Personal tokens. Only a hash is kept, so a copy of the database lets nobody in."""

from __future__ import annotations

import hashlib

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import pgettext_lazy


def digest_of(secret: str) -> str:
    # A secret is 256 random bits: unlike a password, it needs neither salt nor a slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()


class TokenQuerySet(models.QuerySet["Token"]):
    def opened_by(self, secret: str) -> TokenQuerySet:
        return self.filter(digest=digest_of(secret), user__is_active=True).select_related("user")


class Token(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(pgettext_lazy("token", "Name"), max_length=40)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    used_on = models.DateField(null=True)

    objects = TokenQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name
