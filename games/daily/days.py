"""Which days can be played, and a run of them."""

from datetime import date, timedelta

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
    """Days in a row with a ranked score. Today does not break it while it lasts."""
    played = set(Attempt.objects.of(user_id).counted().values_list("day", flat=True))
    last = when = today() if today() in played else today() - DAY
    while when in played:
        when -= DAY
    return (last - when).days
