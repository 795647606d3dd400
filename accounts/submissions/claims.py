"""Which of several like requests acts. The database decides, so it holds across processes and crashes."""

import time
from datetime import timedelta

from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from accounts.models import Submission

REMEMBERED_FOR = timedelta(days=1)
# A first request that is still unanswered by then has probably died with its process.
PATIENCE = timedelta(seconds=25)
POLL_SECONDS = 0.1


def claim(digest: str) -> bytes | None:
    """None if the caller is the first, and must `settle` or `release`. Else the first's answer, if any."""
    while True:
        first = Submission.objects.filter(pk=digest).first()
        if first is None:
            if _insert(digest):
                return None
        elif first.answer is not None or timezone.now() - first.made_at > PATIENCE:
            return bytes(first.answer or b"")
        else:
            _pause()


def settle(digest: str, answer: bytes) -> None:
    Submission.objects.filter(pk=digest).update(answer=answer)


def release(digest: str) -> None:
    Submission.objects.filter(pk=digest).delete()


def _insert(digest: str) -> bool:
    try:
        with transaction.atomic():
            Submission.objects.create(digest=digest)
    except IntegrityError:
        return False
    return True


def _pause() -> None:
    # PostgreSQL's pool is small, and those who wait must not hold what the others need.
    if not connection.in_atomic_block:
        connection.close()
    time.sleep(POLL_SECONDS)
