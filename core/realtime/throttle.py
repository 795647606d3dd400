"""What a page may send down its socket, and how fast."""

import json
import time
from typing import Any

from django.utils.translation import gettext as _

from core.errors import Refused
from core.limits import VisitorLimit

MAX_MESSAGE_LENGTH = 4096
MESSAGES_PER_SECOND = 5
MESSAGE_BURST = 40
# Across all of a person's sockets. Heartbeats and accepted moves are free, and never touch the cache.
MESSAGES = VisitorLimit("messages", by_account=300, by_address=1200, seconds=60)


class Allowance:
    """A token bucket. It goes below zero for a sender who ignores refusals."""

    def __init__(self) -> None:
        self.left = float(MESSAGE_BURST)
        self.counted_at = time.monotonic()

    def spend(self) -> float:
        now = time.monotonic()
        self.left = min(MESSAGE_BURST, self.left + (now - self.counted_at) * MESSAGES_PER_SECOND) - 1
        self.counted_at = now
        return self.left

    def refund(self) -> None:
        self.left += 1


def read_message(text: str | None) -> dict[str, Any]:
    if text and len(text) > MAX_MESSAGE_LENGTH:
        raise Refused(_("That message is over %(limit)d characters.") % {"limit": MAX_MESSAGE_LENGTH})
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refused(_("The server could not read that message."))
    return message
