"""A secret promised before its table exists, so that the host's word comes after the commitment too."""

import secrets
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core import signing
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.engine import Shuffle

SALT = "games.tables.promises"
# Far shorter than any table is kept: a promise that has been used is known by its table.
LIFETIME = timedelta(hours=12)


class Promise(NamedTuple):
    """`token` goes out with a form and comes back with it. Nothing is stored meanwhile."""

    token: str
    commitment: str


def new_promise() -> Promise:
    nonce = secrets.token_hex(16)
    return Promise(signing.TimestampSigner(salt=SALT).sign(nonce), Shuffle(_secret(nonce)).commitment)


def promised_secret(token: str, *, not_before: datetime | None = None) -> str | None:
    """`not_before` is the last restore, which may have forgotten the table that used an older promise."""
    max_age = min(LIFETIME, timezone.now() - not_before) if not_before else LIFETIME
    try:
        return _secret(signing.TimestampSigner(salt=SALT).unsign(token, max_age=max_age))
    except (signing.BadSignature, UnicodeError):
        return None


def _secret(nonce: str) -> str:
    return salted_hmac(f"{SALT}.secret", nonce, algorithm="sha256").hexdigest()
