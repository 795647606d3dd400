"""The daily tournament that a new portal starts with."""

from datetime import UTC, datetime, time, timedelta

from django.utils import timezone, translation
from django.utils.translation import pgettext

from games.tables.defaults import add_presets
from games.tables.models import Preset
from games.tournaments import schedule
from games.tournaments.models import Repeat, Tournament

DAILY_AT = time(17, tzinfo=UTC)


@translation.override(None)
def add_daily_tournament(*, using: str, **_signal: object) -> None:
    """Runs after every migration, and does nothing once there has been a tournament."""
    if Tournament.objects.using(using).exists():
        return
    add_presets(using=using)
    preset, now = Preset.objects.using(using).get(is_default=True), timezone.now()
    yesterday = datetime.combine(now.date() - timedelta(days=1), DAILY_AT)
    starts_at = schedule.next_start(yesterday, days=Repeat.DAILY, zone="UTC", after=now)
    Tournament.objects.using(using).create(
        name=pgettext("default name", "Daily Thousand"),
        preset=preset,
        convention_values=preset.conventions.as_dict(),
        clock_text=str(preset.offered_clocks[0]),
        starts_at=starts_at,
        due_at=starts_at,
        repeat=Repeat.DAILY,
        # One person is enough for it to go ahead.
        fill_to=6,
    )
