"""Commit-reveal for a table that is yet to be opened: the server commits before the host sends a seed."""

import secrets
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core import signing
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.engine import Shuffle

# It is in tokens that are out, so it stays whatever this module is called.
SALT = "games.tables.promises"
# Far shorter than any table is kept: a secret that has been used is known by its table.
LIFETIME = timedelta(hours=12)


class SeedCommitment(NamedTuple):
    """`token` goes out with a form and comes back with it. Nothing is stored meanwhile."""

    token: str
    commitment: str


def new_commitment() -> SeedCommitment:
    nonce = secrets.token_hex(16)
    return SeedCommitment(signing.TimestampSigner(salt=SALT).sign(nonce), Shuffle(_secret(nonce)).commitment)


def committed_secret(token: str, *, not_before: datetime | None = None) -> str | None:
    """`not_before` is the last restore, which may have forgotten the table that used an older token."""
    max_age = min(LIFETIME, timezone.now() - not_before) if not_before else LIFETIME
    try:
        return _secret(signing.TimestampSigner(salt=SALT).unsign(token, max_age=max_age))
    except (signing.BadSignature, UnicodeError):
        return None


def _secret(nonce: str) -> str:
    return salted_hmac(f"{SALT}.secret", nonce, algorithm="sha256").hexdigest()
