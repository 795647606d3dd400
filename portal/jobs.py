from datetime import timedelta

from core.jobs import every
from portal import cleaning, succession


@every(timedelta(hours=1), "portal.clean_up")
def clean_up() -> None:
    succession.finish_interrupted_moves()
    cleaning.remove_old_submissions()
    cleaning.remove_old_notifications()
    # In this order, because a seeker or a dead table may be all that keeps a guest.
    cleaning.remove_expired_sessions()
    cleaning.remove_stale_seekers()
    cleaning.remove_dead_tables()
    cleaning.remove_old_guests()
    cleaning.remove_ownerless_scorepads()
