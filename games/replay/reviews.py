"""Asking for a review."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import Refused
from core.jobs import enqueue
from core.limits import Limit
from games.replay import jobs
from games.replay.models import SeatReview, Upload
from games.tables.models import Table

NEW_REVIEWS = Limit("new-reviews", count=80, seconds=60 * 60)
MAX_PENDING = 50
# Anyone may upload, so uploads must leave room for the games played here.
MAX_PENDING_UPLOADS = 10


@transaction.atomic
def request_review(*, source: Table | Upload, seat: int, address: str) -> None:
    """Asking for a review that is stored or under way costs nothing. One that failed starts again."""
    review, _is_new = source.reviews.get_or_create(seat=seat)
    if review.is_pending or review.findings is not None:
        return
    if not _has_room_for(review):
        raise Refused(_("Many games are waiting for a review. Please try again in a few minutes."))
    NEW_REVIEWS.spend(address)
    source.reviews.filter(pk=review.pk).update(requested_at=timezone.now(), is_pending=True, percent=0)
    enqueue(jobs.review, review.pk)


def _has_room_for(review: SeatReview) -> bool:
    pending = SeatReview.objects.pending()
    if review.upload_id and pending.filter(table=None).count() >= MAX_PENDING_UPLOADS:
        return False
    return pending.count() < MAX_PENDING
