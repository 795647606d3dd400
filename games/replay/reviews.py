"""The queue of reviews. It lives in the database: Celery's messages only say that it is worth a look."""

import logging
import time
from datetime import timedelta

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import Refused
from core.limits import Limit
from games.replay import reviewer
from games.replay.archive import PastGame
from games.replay.models import SeatReview, Upload
from games.tables.models import Table

NEW_REVIEWS = Limit("new-reviews", count=80, seconds=60 * 60)
MAX_PENDING = 50
# Anyone may upload, so uploads must leave room for the games played here.
MAX_PENDING_UPLOADS = 10
MAX_ATTEMPTS = 3
# A worker that has been silent for this long is taken for dead.
HOLD = timedelta(seconds=45)
REPORT_SECONDS = 0.5

logger = logging.getLogger(__name__)


@transaction.atomic
def request_review(*, source: Table | Upload, seat: int, address: str) -> None:
    """Asking for a review that is stored or under way costs nothing. One that failed starts again."""
    review, is_new = source.reviews.get_or_create(seat=seat)
    if not (is_new or review.has_failed):
        return
    if not _has_room_for(review):
        raise Refused(_("Many games are waiting for a review. Please try again in a few minutes."))
    NEW_REVIEWS.spend(address)
    now = timezone.now()
    source.reviews.filter(pk=review.pk).update(requested_at=now, held_until=now, attempts=0, percent=0)
    transaction.on_commit(_wake_a_worker, robust=True)


def review_next() -> None:
    """Do the review that has waited longest, if there is one and the reviewers are not all busy."""
    if not SeatReview.objects.waiting().exists() or (review := _take_next()) is None:
        return
    job = _Job(review)
    if review.attempts > MAX_ATTEMPTS:
        job.give_up()
    else:
        job.run()
    _wake_a_worker()


def _has_room_for(review: SeatReview) -> bool:
    others = SeatReview.objects.pending().exclude(pk=review.pk)
    if review.upload_id and others.filter(table=None).count() >= MAX_PENDING_UPLOADS:
        return False
    return others.count() < MAX_PENDING


def _wake_a_worker() -> None:
    current_app.send_task("games.replay.tasks.review_next", retry=False)


@transaction.atomic
def _take_next() -> SeatReview | None:
    if SeatReview.objects.running().count() >= reviewer.AT_ONCE:
        return None
    review = SeatReview.objects.waiting().select_for_update(skip_locked=True).order_by("requested_at").first()
    if review:
        review.attempts, review.held_until, review.percent = review.attempts + 1, timezone.now() + HOLD, 0
        review.save(update_fields=["attempts", "held_until", "percent"])
    return review


class _Job:
    """One attempt at a review. Once another has taken over, it writes nothing more."""

    def __init__(self, review: SeatReview) -> None:
        self._review = review
        self._row = SeatReview.objects.pending().filter(pk=review.pk, attempts=review.attempts)
        self._reported_at = time.monotonic()

    def run(self) -> None:
        # A scaled-out worker is a process of its own already, and one that may have no children.
        work = reviewer.review_here if settings.REDIS_URL else reviewer.review_in_pool
        try:
            past = PastGame.of(self._review.source)
            result = work(past.game, self._review.seat, past.stand_ins, self._report)
        except Exception:
            logger.exception("The review of %s failed", self._review)
            self._row.update(held_until=timezone.now())
        else:
            self._row.update(held_until=None, percent=100, findings=result.as_dict())

    def give_up(self) -> None:
        self._row.update(held_until=None)

    def _report(self, percent: int) -> None:
        if time.monotonic() - self._reported_at >= REPORT_SECONDS:
            self._reported_at = time.monotonic()
            self._row.update(held_until=timezone.now() + HOLD, percent=percent)
