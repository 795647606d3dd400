"""Making puzzles: for everybody from finished public games, and for one person from their review."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import User
from core.jobs import compute, enqueue, every, job
from games.puzzles import searching, services
from games.puzzles.models import Problem, SearchedGame
from games.replay.archive import PastGame
from games.replay.events import MistakesFound
from games.replay.findings import Findings
from games.replay.models import SeatReview
from games.tables.models import Status, Table, history

MOST_PUZZLES = 10_000
GAMES_AT_A_TIME = 2
SEARCHED_WITHIN = timedelta(days=7)


@every(timedelta(minutes=15), "puzzles.pick_games")
def pick_games() -> None:
    """Only those that were in the lobby for anybody to watch, and few enough never to busy the portal."""
    if Problem.objects.count() >= MOST_PUZZLES:
        return
    tables = Table.objects.filter(
        ~Exists(SearchedGame.objects.filter(table=OuterRef("pk"))),
        status=Status.FINISHED,
        created_at__gt=timezone.now() - SEARCHED_WITHIN,
        is_public=True,
        is_sealed=False,
        club=None,
    )
    for table in tables.order_by("-created_at")[:GAMES_AT_A_TIME]:
        with transaction.atomic():
            SearchedGame.objects.get_or_create(table=table)
            enqueue(search_game, table.pk)


@job("puzzles.search_game", queue="reviews", at_once=1, max_attempts=2)
def search_game(table_id: str) -> None:
    if table := Table.objects.filter(pk=table_id).first():
        found = compute(searching.puzzles_in, history.finished_deals(table))
        Problem.objects.bulk_create(map(Problem.of, found), ignore_conflicts=True)


def mistakes_found(event: MistakesFound) -> None:
    enqueue(collect_mistakes, event.review_id)


@job("puzzles.collect_mistakes", queue="reviews", at_once=1, max_attempts=2)
def collect_mistakes(review_id: str) -> None:
    review = SeatReview.objects.filter(pk=review_id).first()
    if review is None or not _reviewed_player(review):
        return
    past = PastGame.of(review.source)
    findings = Findings.stored(past, review.seat)
    marks = [mistake.mark for mistake in findings.mistakes] if findings else []
    found = compute(searching.mistakes_in, past.game, marks)
    # Asked again: meanwhile a guest may have logged in, or the account may have been deleted.
    if user := _reviewed_player(review):
        services.keep_mistakes(user=user, found=found)


def _reviewed_player(review: SeatReview) -> User | None:
    """A computer has no mistakes to learn from, and an uploaded record's players are only names."""
    if review.table is None or (review.table.is_sealed and review.table.status != Status.FINISHED):
        return None
    return User.objects.filter(seats__table=review.table, seats__index=review.seat, is_active=True).first()
