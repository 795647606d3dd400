"""Pairs of accounts between which play points have gone nearly all one way."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import groupby, product
from operator import itemgetter
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from ratings.models import Game, Result

DAYS = 30
LEAST_GAMES = 3
LEAST_POINTS = 200
LEAST_PERCENT = 85
MOST_RESULTS = 50_000
MOST_PAIRS = 100
QUICK_PAYMENTS = 1000
KEPT, RENEWED_EVERY = "point-flows", timedelta(hours=1)


class Flow(NamedTuple):
    giver: User
    taker: User
    given: int
    returned: int
    games: int


class Survey(NamedTuple):
    """It names nobody, so a kept one outlives no deleted name."""

    made_at: datetime
    pairs: list[tuple[int, int, int, int, int]]


def one_sided_flows() -> tuple[list[Flow], datetime]:
    """The largest first, and as of when. It is a reason to look at the games, not proof of anything."""
    survey: Survey = cache.get(KEPT) or make_survey()
    users = User.objects.in_bulk({user_id for pair in survey.pairs for user_id in pair[:2]})
    return [Flow(users[a], users[b], *sums) for a, b, *sums in survey.pairs], survey.made_at


def make_survey() -> Survey:
    """A large one is kept, and a job renews it, so that the page need not wait."""
    points: Counter[tuple[int, int]] = Counter()
    games: Counter[frozenset[int]] = Counter()
    for giver, taker, amount in _payments():
        points[giver, taker] += amount
        games[frozenset((giver, taker))] += 1
    pairs = [
        (giver, taker)
        for (giver, taker), given in points.most_common()
        if given >= LEAST_POINTS
        and games[frozenset((giver, taker))] >= LEAST_GAMES
        and 100 * given >= LEAST_PERCENT * (given + points[taker, giver])
    ][:MOST_PAIRS]
    rows = [(a, b, points[a, b], points[b, a], games[frozenset((a, b))]) for a, b in pairs]
    survey = Survey(timezone.now(), rows)
    if games.total() > QUICK_PAYMENTS:
        cache.set(KEPT, survey, 2 * RENEWED_EVERY.total_seconds())
    return survey


def games_between(one: User, other: User) -> QuerySet[Game]:
    """The recent ones that moved points for both, the latest first."""
    paid = _recent_payments()
    games = Game.objects.filter(pk__in=paid.filter(user=one).values("game"))
    return games.filter(pk__in=paid.filter(user=other).values("game")).order_by("-pk")


def _recent_payments() -> QuerySet[Result]:
    recent = Result.objects.filter(game__finished_at__gt=timezone.now() - timedelta(days=DAYS))
    return recent.exclude(points=0)


def _payments() -> Iterator[tuple[int, int, int]]:
    rows = _recent_payments().order_by("-pk").values_list("game", "user", "points")[:MOST_RESULTS]
    for _game, results in groupby(sorted(rows), itemgetter(0)):
        yield from _within_game([(user_id, points) for _game, user_id, points in results])


def _within_game(outcomes: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """A loss is shared out among those who gained, in proportion to their gains."""
    gains = [(user_id, points) for user_id, points in outcomes if points > 0]
    losses = [(user_id, -points) for user_id, points in outcomes if points < 0]
    pot = sum(gain for _user_id, gain in gains)
    for (giver, loss), (taker, gain) in product(losses, gains):
        yield giver, taker, round(loss * gain / pot)
