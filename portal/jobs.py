from datetime import timedelta

from django.conf import settings

from core.jobs import every
from portal import cleaning, succession
from portal.backups import daily
from portal.folder import DataFolder


@every(timedelta(seconds=30), "portal.back_up")
def back_up() -> None:
    if settings.MAKES_BACKUPS:
        daily.back_up_if_due(DataFolder(settings.DATA_DIR))


@every(timedelta(hours=1), "portal.clean_up")
def clean_up() -> None:
    succession.finish_interrupted_moves()
    cleaning.remove_old_submissions()
    cleaning.remove_old_notifications()
    cleaning.remove_old_failed_emails()
    # In this order, because a seeker or a dead table may be all that keeps a guest.
    cleaning.remove_expired_sessions()
    cleaning.remove_stale_seekers()
    cleaning.remove_dead_tables()
    cleaning.remove_old_guests()
    cleaning.remove_ownerless_scorepads()
