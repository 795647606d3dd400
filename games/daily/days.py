"""Which days can be played, and a run of them."""

from datetime import UTC, date, timedelta

from django.db.models import Q
from django.db.models.functions import TruncDate

from games.daily.models import Attempt, Day, today

DAY = timedelta(days=1)
# These can be played even if nobody did at the time.
PAST_DAYS = 28


def recent_days() -> list[date]:
    """Today, and back from it."""
    latest = today()
    return [latest - back * DAY for back in range(PAST_DAYS)]


def day_on(when: date) -> Day:
    """Unsaved and without cards, if nobody has played it yet. Raises Day.DoesNotExist."""
    if when in recent_days():
        return Day.objects.filter(pk=when).first() or Day(date=when)
    return Day.objects.get(pk=when)


def streak_of(user_id: int | None) -> int:
    """Days in a row with a score from the day itself. Today does not break it while it lasts."""
    # One that a guest has brought along may have lost its rank to the account's own.
    on_the_day = Q(is_ranked=True) | Q(day=TruncDate("table__created_at", tzinfo=UTC))
    scored = Attempt.objects.of(user_id).filter(on_the_day, score__isnull=False)
    played = set(scored.values_list("day", flat=True))
    last = when = today() if today() in played else today() - DAY
    while when in played:
        when -= DAY
    return (last - when).days
