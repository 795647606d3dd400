"""When the next tournament of a series begins."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo


def next_start(start: datetime, *, days: int, zone: str, after: datetime) -> datetime:
    """The first time past `after` that is a whole number of steps on from `start`, at the same local hour.

    An hour that the clocks repeat is taken the first time, and one that they skip moves on by their jump.
    So `start` must be the series' own, and not a time that this function gave.
    """
    local = start.astimezone(ZoneInfo(zone))
    while True:
        # Adding to a local time moves the date and leaves the wall clock alone.
        local += timedelta(days=days)
        if (moment := local.astimezone(UTC)) > after:
            return moment
