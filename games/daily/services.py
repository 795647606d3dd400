"""Beginning an attempt, and noting how it ended."""

from datetime import date

from django.db import transaction

from accounts.models import User
from core.jobs import enqueue
from games.daily import deals, jobs
from games.daily.days import day_on
from games.daily.models import Attempt, Day, today
from games.tables import services as tables
from games.tables.domain.events import GameFinished
from games.tables.domain.purposes import Purpose
from games.tables.models import LIVE, Table
from games.tables.models.terms import Terms


@transaction.atomic
def play(*, user: User, when: date, in_browser: bool = False) -> Table:
    """Their one table for today. For a past day, the one in play or else a new one, which is not ranked.

    Raises Day.DoesNotExist.
    """
    # Two tabs at once must get one table.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    day, is_today = _with_cards(day_on(when)), when == today()
    own = day.attempts.filter(user=user).select_related("table").order_by("-is_ranked", "pk")
    if attempt := (own if is_today else own.filter(table__status__in=LIVE)).first():
        return attempt.table
    table = tables.start_daily_table(
        user=user,
        bots=deals.BOTS,
        terms=Terms(conventions=deals.CONVENTIONS),
        secret=day.secret,
        owner_path=day.get_absolute_url(),
        in_browser=in_browser,
    )
    day.attempts.create(user=user, table=table, is_ranked=is_today)
    return table


def _with_cards(day: Day) -> Day:
    if not day.secret:
        day, is_new = Day.objects.get_or_create(date=day.date, defaults={"secret": deals.new_secret()})
        if is_new:
            enqueue(jobs.set_par, day.date)
    return day


def note_score(event: GameFinished) -> None:
    table = event.table
    if table.purpose == Purpose.DAILY:
        attempt = Attempt.objects.filter(table=table.id)
        attempt.update(score=table.seats[deals.SEAT].score)
        if not table.may_count:
            attempt.update(is_ranked=False)


@transaction.atomic
def move_attempts(*, guest: User, account: User) -> None:
    """On a day that both have tried, it is the account's own attempt that stays ranked."""
    User.objects.select_for_update(no_key=True).get(pk=account.pk)
    tried = account.daily_attempts.filter(is_ranked=True).values("day")
    guest.daily_attempts.filter(day__in=tried).update(is_ranked=False)
    guest.daily_attempts.update(user=account)
