"""Changing a person's preferences."""

from django.db import transaction

from accounts.events import PreferencesChanged
from accounts.models import Preferences, User
from core.events import emit
from core.limits import Limit

CHANGES = Limit("preferences", count=120, seconds=60)


def change_preferences(*, user: User, **changes: object) -> Preferences:
    """Only those named are written, so a stale tab cannot undo what another has set."""
    CHANGES.spend(user.pk)
    return _store(user, changes)


@transaction.atomic
def move_preferences(*, guest: User, account: User) -> None:
    """What the account has chosen stands, and the guest's choices fill in the rest."""
    both = Preferences.objects.of_users([guest.pk, account.pk])
    Preferences.objects.filter(user=guest).delete()
    if chosen := both[guest.pk].chosen() | both[account.pk].chosen():
        _store(account, chosen)


@transaction.atomic
def _store(user: User, changes: dict[str, object]) -> Preferences:
    user.preferences, _is_new = Preferences.objects.update_or_create(user=user, defaults=changes)
    emit(PreferencesChanged(user.preferences))
    return user.preferences
