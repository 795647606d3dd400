"""Making, using and revoking tokens."""

import secrets

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.api.models import Token, digest_of

MAX_TOKENS = 20
# Lets people and secret scanners tell what a leaked string is.
PREFIX = "thousand_"


@transaction.atomic
def issue_token(*, user: User, name: str) -> str:
    """Return the new token's secret, which can never be read again."""
    owner = User.objects.select_for_update().get(pk=user.pk)
    if owner.tokens.count() >= MAX_TOKENS:
        message = _("An account may have %(count)d tokens. Revoke one first.")
        raise ValidationError(message, code="too_many", params={"count": MAX_TOKENS})
    secret = PREFIX + secrets.token_hex(32)
    owner.tokens.create(name=name, digest=digest_of(secret))
    return secret


def revoke_token(*, user: User, token_id: int) -> None:
    user.tokens.filter(pk=token_id).delete()


def note_use(*, token: Token) -> None:
    """Only the day is kept, so that reading the API does not mean writing to the database."""
    if token.used_on != (today := timezone.localdate()):
        Token.objects.filter(pk=token.pk).update(used_on=today)
