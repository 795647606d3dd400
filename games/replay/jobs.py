import time
from datetime import timedelta

from django.conf import settings
from django.db import transaction

from core.events import emit
from core.jobs import every, job
from games.replay import reviewer, uploads
from games.replay.archive import PastGame
from games.replay.events import MistakesFound, ReviewChanged
from games.replay.models import SeatReview

REPORT_SECONDS = 0.5


def note(review_id: str, **changes: object) -> None:
    SeatReview.objects.pending().filter(pk=review_id).update(**changes)
    emit(ReviewChanged())


def _give_up(review_id: str) -> None:
    note(review_id, is_pending=False)


@job("replay.review", queue="reviews", at_once=reviewer.AT_ONCE, max_attempts=3, give_up=_give_up)
def review(review_id: str) -> None:
    if (wanted := SeatReview.objects.pending().filter(pk=review_id).first()) is None:
        return
    past, reported_at = PastGame.of(wanted.source), time.monotonic()

    def report(percent: int) -> None:
        nonlocal reported_at
        if time.monotonic() - reported_at >= REPORT_SECONDS:
            reported_at = time.monotonic()
            note(review_id, percent=percent)

    run = reviewer.review_in_pool if settings.JOBS_COMPUTE_IN_POOL else reviewer.review_here
    result = run(past.game, wanted.seat, past.stand_ins, report)
    with transaction.atomic():
        note(review_id, is_pending=False, percent=100, findings=result.as_dict())
        if result.marks:
            emit(MistakesFound(wanted.pk))


@every(timedelta(hours=1), "replay.forget_uploads")
def forget_uploads() -> None:
    uploads.forget_expired()
