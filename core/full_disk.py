"""A write that found no room: one error for it, whichever library met it, and plain words."""

import errno
import math
import sqlite3
import time

from django.db import OperationalError
from django.utils.translation import gettext_lazy as _

FOR_HOSTS = "The disk is full, or takes no more writes. Free some space on it."
FOR_PLAYERS = _("The portal’s disk is full, so nothing can be saved just now. Try again later.")

SYSTEM_CODES = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
# SQLite says "full" only for ENOSPC in a plain write. A quota, or no room for the log's index, is "I/O".
SQLITE_CODES = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}
POSTGRESQL_STATE = "53100"

_refused_at = -math.inf


class DiskFull(OperationalError):
    """Raised by the portal's database backends."""


def is_cause_of(error: BaseException | None) -> bool:
    """Also if the error is only what became of a full disk, as when a session could not be saved."""
    return error is not None and (
        isinstance(error, DiskFull)
        or getattr(error, "errno", None) in SYSTEM_CODES
        or getattr(error, "sqlite_errorcode", None) in SQLITE_CODES
        or getattr(error, "sqlstate", None) == POSTGRESQL_STATE
        or is_cause_of(error.__context__)
    )


def note_refusal() -> None:
    global _refused_at
    _refused_at = time.monotonic()


def has_refused_since(moment: float) -> bool:
    """Whether a write of this process has found no room since this `time.monotonic`."""
    return _refused_at >= moment
