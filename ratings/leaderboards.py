"""Reads leaderboards, for the pages and the API alike. Every read is a walk along one index."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import accumulate

from django.core.paginator import Page, Paginator
from django.db import models
from django.db.models import Count, Q, Value
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from ratings.models import Period, Pool, Standing

PAGE_SIZE = 25
MAX_MATCHES = 500
# Counting the present one.
ACTIVE_MONTHS = 3


class Measure(models.TextChoices):
    """What a leaderboard is sorted by. Each value is a field of Standing."""

    RATING = "rating", _("Rating")
    POINTS = "points", _("Points won")
    WINS = "wins", _("Wins")


@dataclass(frozen=True)
class Row:
    """Equal figures share a rank: 1, 2, 2, 4."""

    rank: int
    standing: Standing


@dataclass(frozen=True)
class Excerpt:
    """A page of a leaderboard, and the reader's own row wherever it is."""

    page: Page[int]
    rows: list[Row]
    own: Row | None


@dataclass(frozen=True)
class Leaderboard:
    by: Measure = Measure.RATING
    period: Period = Period.ALL
    pool: Pool = Pool.FULL
    at: datetime = field(default_factory=timezone.now)
    # Leave out those who have not played lately. A week or a month has no such players.
    active_only: bool = False

    def read(self, *, page: int = 1, search: str = "", reader_id: int | None = None) -> Excerpt:
        """Four queries at most. A page past the end gives the last; a search keeps the overall ranks."""
        in_order = self._standings.order_by(f"-{self.by}", "user_id").values_list("user_id", flat=True)
        if search:
            named = User.objects.matching(search)
            paginator = Paginator(list(in_order.filter(user__in=named)[:MAX_MATCHES]), PAGE_SIZE)
        else:
            paginator = Paginator(in_order, PAGE_SIZE)
        chosen = paginator.get_page(page)
        user_ids = list(chosen)
        rows = self._rows([*user_ids, reader_id] if reader_id else user_ids)
        return Excerpt(chosen, [rows[pk] for pk in user_ids if pk in rows], rows.get(reader_id or 0))

    def page_of(self, user_id: int) -> int:
        """The number of the page that has this player, or 1 if none has."""
        if not (standings := self._standings_of([user_id])):
            return 1
        figure = getattr(standings[0], self.by)
        ahead = Q(**{f"{self.by}__gt": figure}) | Q(**{self.by.value: figure}, user__lt=user_id)
        return self._standings.filter(ahead).count() // PAGE_SIZE + 1

    @property
    def _candidates(self) -> models.QuerySet[Standing]:
        if self.pool == Pool.SOLO and self.by == Measure.POINTS:
            return Standing.objects.none()  # Nobody plays computers for a stake.
        standings = Standing.objects.filter(pool=self.pool, period=self.period.key(self.at))
        if self.active_only and self.period == Period.ALL:
            standings = standings.filter(last_month__gte=self._first_active_month)
        # Their rows stay, so a ban that ends needs no undoing, and a rebuild need not know of either.
        return standings.exclude(user__in=User.objects.banned()).exclude(user__in=User.objects.deleted())

    @property
    def _first_active_month(self) -> str:
        moment = timezone.localtime(self.at)
        for _month in range(ACTIVE_MONTHS - 1):
            moment = moment.replace(day=1) - timedelta(days=1)
        return Period.MONTH.key(moment)

    @property
    def _standings(self) -> models.QuerySet[Standing]:
        return self._candidates.filter(**{f"{self.by}__isnull": False})

    def _standings_of(self, user_ids: Sequence[int]) -> list[Standing]:
        # With the test for a figure in the query, SQLite walks the whole leaderboard to find these few.
        candidates = self._candidates.filter(user__in=user_ids).select_related("user")
        return [each for each in candidates if getattr(each, self.by) is not None]

    def _rows(self, user_ids: Sequence[int]) -> dict[int, Row]:
        standings = self._standings_of(user_ids)
        ranks = self._ranks({getattr(standing, self.by) for standing in standings})
        return {each.user_id: Row(ranks[getattr(each, self.by)], each) for each in standings}

    def _ranks(self, figures: Collection[int]) -> dict[int, int]:
        """Counts the players between each figure and the next, so that none is counted twice."""
        if not figures:
            return {}
        floors = sorted(figures, reverse=True)
        standings = self._candidates
        first, *others = (
            standings.filter(**{f"{self.by}__gt": floor}, **({f"{self.by}__lte": floors[n - 1]} if n else {}))
            .values(band=Value(n))
            .annotate(players=Count("*"))
            .values_list("band", "players")
            for n, floor in enumerate(floors)
        )
        between = dict(first.union(*others, all=True))
        ahead = accumulate(between[n] for n in range(len(floors)))
        return {floor: players + 1 for floor, players in zip(floors, ahead, strict=True)}
