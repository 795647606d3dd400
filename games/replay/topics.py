"""The topic of a review's page, for as long as the review is pending."""

from channels.db import database_sync_to_async
from django.db.models import Q
from django.template.loader import render_to_string

from core.events import after_commit
from core.realtime import groups
from core.realtime.partials import PartialTopic
from core.realtime.topics import Message
from games.replay.archive import PastGame
from games.replay.events import ReviewChanged
from games.replay.models import SeatReview
from games.replay.views import review_context
from games.tables.live.topic import is_open_to

# One group for all, since a review that ends moves the others up the queue.
REVIEWS = "reviews"


@after_commit
def review_changed(event: ReviewChanged) -> None:
    groups.send(REVIEWS, type="review.changed")


class ReviewTopic(PartialTopic):
    """It is about GAME:SEAT, and open to whoever may see that game."""

    groups = (REVIEWS,)
    shown: object = None

    async def open(self) -> bool:
        game, _colon, seat = self.about.partition(":")
        if not (game.isalnum() and seat in set("0123")):
            return False
        self.reviews = SeatReview.objects.filter(Q(table=game) | Q(upload=game), seat=seat)
        review = await database_sync_to_async(self.reviews.first)()
        return review is not None and (not review.table_id or await is_open_to(game, self.page.user_id))

    async def review_changed(self, message: Message) -> None:
        self.show_soon()

    def render(self) -> str:
        review = self.reviews.first()
        if review is None or (state := (review.is_pending, review.percent, review.games_ahead)) == self.shown:
            return ""
        self.shown = state
        return render_to_string(
            "replay/review.html#review", review_context(PastGame.of(review.source), review.seat)
        )
