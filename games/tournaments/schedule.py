"""When the next event of a series begins."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo


def next_start(start: datetime, *, days: int, zone: str, after: datetime) -> datetime:
    """The first time past `after` that is a whole number of steps on from `start`, at the same local hour."""
    local = start.astimezone(ZoneInfo(zone))
    while True:
        # Adding to a local time moves the date and leaves the wall clock alone.
        local += timedelta(days=days)
        if local > after:
            return local.astimezone(UTC)
