"""The review of one deal. It is quick enough to wait for, so it is cached, with no job and no row."""

from dataclasses import replace

from django.core.cache import cache
from django.utils.translation import gettext as _

from core.errors import Refused
from core.limits import Limit
from games.bots.review import Review
from games.replay import reviewer
from games.replay.archive import PastGame
from games.replay.deals.past_deal import PastDeal
from games.replay.findings import Findings

DEAL_REVIEWS = Limit("deal-reviews", count=20, seconds=60)
PATIENCE_SECONDS = 10
KEPT_SECONDS = 24 * 60 * 60


def findings_at_hand(past: PastGame, seat: int, index: int) -> Findings | None:
    data = cache.get(_key(past, seat, index))
    return Findings(past, seat, Review.from_dict(data)) if data else None


def review_deal(*, deal: PastDeal, user_id: int | None) -> Findings:
    """This waits, so call it from a view."""
    past, seat = deal.past, deal.seat
    if findings := findings_at_hand(past, seat, deal.index):
        return findings
    DEAL_REVIEWS.spend(user_id)
    future = reviewer.deal_pool.submit(reviewer.review_one_deal, deal.as_played, seat)
    try:
        review = future.result(PATIENCE_SECONDS)
    except (OSError, RuntimeError) as error:  # too late, or its worker was killed
        future.cancel()
        raise Refused(_("The coach is busy. Ask again in a moment.")) from error
    review = replace(review, marks=tuple(replace(mark, deal=deal.index) for mark in review.marks))
    cache.set(_key(past, seat, deal.index), review.as_dict(), KEPT_SECONDS)
    return Findings(past, seat, review)


def _key(past: PastGame, seat: int, index: int) -> str:
    return f"deal-review:{past.source.pk}:{seat}:{index}"
