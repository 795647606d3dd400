"""A day as one reader may see it. Until they have finished its deals, that is only names and totals."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from functools import cached_property
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.board.templatetags.scores import signed
from games.daily import deals
from games.daily.boards import Band, Board, Line
from games.daily.days import DAY, day_on, recent_days, streak_of
from games.daily.models import Attempt, Day, today
from games.tables.models import LIVE, ScoredDeal


class DealScore(NamedTuple):
    number: int
    own: int
    par: int | None

    @property
    def square(self) -> str:
        return "🟩" if self.own > (self.par or 0) else "🟨" if self.own == self.par else "🟥"


class PastDay(NamedTuple):
    when: date
    attempt: Attempt | None


@dataclass(frozen=True)
class DayPage:
    day: Day
    user_id: int | None

    @classmethod
    def of_today(cls, user_id: int | None) -> DayPage:
        return cls(day_on(today()), user_id)

    @property
    def is_today(self) -> bool:
        return self.day.date == today()

    @property
    def ends_at(self) -> datetime:
        return datetime.combine(self.day.date + DAY, time(), UTC)

    @cached_property
    def attempts(self) -> list[Attempt]:
        """The reader's: the ranked one first, and then the latest."""
        own = Attempt.objects.of(self.user_id).filter(day=self.day.date)
        return list(own.select_related("table").order_by("-is_ranked", "-pk"))

    @property
    def in_play(self) -> Attempt | None:
        return next((each for each in self.attempts if each.table.status in LIVE), None)

    @property
    def finished(self) -> Attempt | None:
        return next((each for each in self.attempts if each.score is not None), None)

    @property
    def may_begin(self) -> bool:
        return not (self.attempts if self.is_today else self.in_play)

    @cached_property
    def streak(self) -> int:
        return streak_of(self.user_id)

    @cached_property
    def board(self) -> Board:
        return Board.public(self.day.date)

    @cached_property
    def players(self) -> int:
        return self.board.attempts.count()

    @cached_property
    def result(self) -> Result | None:
        return Result(self.day, self.finished, self.board) if self.finished else None

    @property
    def past_days(self) -> list[PastDay]:
        days = recent_days()
        scored = Attempt.objects.of(self.user_id).filter(day__in=days, score__isnull=False)
        shown = {attempt.day_id: attempt for attempt in scored.order_by("is_ranked", "pk")}
        return [PastDay(when, shown.get(when)) for when in days]


@dataclass(frozen=True)
class Result:
    """What a finished attempt opens."""

    day: Day
    attempt: Attempt
    board: Board

    @property
    def score(self) -> int:
        return self.attempt.score or 0

    @cached_property
    def rank(self) -> int:
        return self.board.rank_of(self.score)

    @cached_property
    def field(self) -> int:
        """The size of the board with this attempt on it."""
        return self.board.attempts.exclude(pk=self.attempt.pk).count() + 1

    @cached_property
    def is_on_board(self) -> bool:
        return self.board.attempts.filter(pk=self.attempt.pk).exists()

    @cached_property
    def best(self) -> Line | None:
        return next(iter(self.board.lines()), None)

    @cached_property
    def spread(self) -> list[Band]:
        return self.board.spread(self.attempt)

    @cached_property
    def by_deal(self) -> list[DealScore]:
        pars = self.day.par_by_deal
        return [
            DealScore(each.number, each.outcome.change_of(deals.SEAT), pars and pars[each.number - 1])
            for each in ScoredDeal.objects.filter(table=self.attempt.table_id)
        ]

    @property
    def line_to_share(self) -> str:
        """Only how it compares with par: a deal's own score would tell who declared, and for how much."""
        if self.day.par is None:
            return ""
        details = {
            "date": date_format(self.day.date, "j E"),
            "squares": "".join(each.square for each in self.by_deal),
            "difference": signed(self.score - self.day.par),
        }
        if self.attempt.is_ranked:
            return _("Thousand, the daily of %(date)s: %(squares)s %(difference)s against par") % details
        return (
            _("Thousand, the daily of %(date)s, unranked: %(squares)s %(difference)s against par") % details
        )
