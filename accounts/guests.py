"""Guests: people who play before they register."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts import names
from accounts.models import User
from core.errors import Refused
from core.limits import Limit, client_address

NEW_GUESTS = Limit("new-guests", count=120, seconds=60 * 60)
# The session is a guest's only key to their games.
SESSION_SECONDS = 365 * 24 * 60 * 60


class NeedsAccount(Refused):
    """A guest has asked for what only an account may have."""


def ensure_player(request: HttpRequest) -> User:
    """The logged-in user, or else a new guest, now logged in. May raise LimitExceeded."""
    if request.user.is_authenticated:
        return request.user
    NEW_GUESTS.spend(client_address(request))
    guest = create_guest()
    log_in_as_guest(request, guest)
    return guest


def log_in_as_guest(request: HttpRequest, guest: User) -> None:
    login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])
    request.session.set_expiry(SESSION_SECONDS)


def create_guest() -> User:
    """Numbers have four digits, and grow as the short ones run out."""
    for digits in range(4, names.MAX_LENGTH - len(names.GUEST_PREFIX)):
        try:
            with transaction.atomic():
                return _create_numbered(digits)
        except IntegrityError:
            continue
    return _create_numbered(names.MAX_LENGTH - len(names.GUEST_PREFIX))


def _create_numbered(digits: int) -> User:
    lowest = 10 ** (digits - 1)
    return User.objects.create_user(names.guest_name(lowest + secrets.randbelow(9 * lowest)), is_guest=True)
