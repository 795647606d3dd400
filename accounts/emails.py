"""Whose an email address is. It counts once it is confirmed from within the account, or set by staff."""

from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext_lazy as _

EMAIL_TAKEN = _("Another account has this email. If it is yours, log in or reset its password.")


def is_confirmed(*, user_id: int, email: str) -> bool:
    return bool(EmailAddress.objects.filter(user_id=user_id, email=email.lower(), verified=True).exists())


def check_free(email: str, *, user_id: int | None = None) -> None:
    """Refuse an address that another account has confirmed."""
    owners = EmailAddress.objects.filter(email=email.lower(), verified=True).values_list("user_id", flat=True)
    if any(owner != user_id for owner in owners):
        raise ValidationError(EMAIL_TAKEN, code="email_taken")


@transaction.atomic
def vouch_for(*, user_id: int, email: str) -> None:
    """On the staff's word, this is the account's one address. An empty one leaves it none."""
    EmailAddress.objects.filter(user_id=user_id).delete()
    if email:
        EmailAddress.objects.create(user_id=user_id, email=email.lower(), primary=True, verified=True)


class HandedResetTokens(PasswordResetTokenGenerator):
    """For a link that staff hand to its owner, who may have no address."""

    key_salt = "accounts.emails.HandedResetTokens"


class ResetTokens(PasswordResetTokenGenerator):
    """Django's tokens die when the account's address changes. Mailed ones also need it to be confirmed."""

    # A salt of its own voids the links of versions that mailed them to any address.
    key_salt = "accounts.emails.ResetTokens"

    def check_token(self, user: Any, token: str | None) -> bool:
        if HandedResetTokens().check_token(user, token):
            return True
        return super().check_token(user, token) and is_confirmed(user_id=user.pk, email=user.email)
