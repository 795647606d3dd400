from datetime import timedelta

from django.utils import timezone

from core.jobs import every
from games.seasons.meetings import remind
from games.seasons.models import Meeting, Season
from games.seasons.turnover import lock_running


@every(timedelta(minutes=1), "seasons.keep_time")
def keep_time() -> None:
    now = timezone.now()
    for club_id in Season.objects.filter(is_over=False, ends_at__lte=now).values_list("club", flat=True):
        lock_running(club_id)
    for club_id in Meeting.objects.filter(remind_at__lte=now).values_list("club", flat=True):
        remind(club_id)
