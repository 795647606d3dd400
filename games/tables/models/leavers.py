"""The wait that leaving games earns. docs/ratings.md has the rule."""

from datetime import timedelta

from django.db.models import Count, Exists, Max, OuterRef, Q
from django.utils import timezone

from games.tables.domain.clock import TURN_SECONDS
from games.tables.models import Seat, Status

REMEMBERED_FOR = timedelta(days=7)
# After the first game left, the second, and so on.
WAITS = [timedelta(minutes=minutes) for minutes in (0, 5, 15, 60, 4 * 60, 24 * 60)]


def wait_before_rated(user_id: int) -> timedelta:
    """What is left of the wait. Casual solo games earn none, nor slow ones, nor those called off."""
    now = timezone.now()
    other_people = Seat.objects.filter(table=OuterRef("table"), bot="").exclude(user=user_id)
    left = (
        Seat.objects.filter(user=user_id, left_at__gt=now - REMEMBERED_FOR)
        .filter(Q(table__is_rated=True) | Exists(other_people))
        .filter(Q(table__turn_seconds__lt=TURN_SECONDS.stop) | Q(table__has_clock=False))
        .exclude(table__status=Status.CANCELLED)
        .aggregate(times=Count("*"), last=Max("left_at"))
    )
    if not left["times"]:
        return timedelta(0)
    remaining: timedelta = left["last"] + WAITS[min(left["times"], len(WAITS)) - 1] - now
    return max(remaining, timedelta(0))
