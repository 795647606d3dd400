import os
from typing import Any

from celery import Celery, beat, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")

QUEUES = ["default", "bots", "reviews"]

app = Celery("thousand")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


class Scheduler(beat.Scheduler):
    """Keeps no file, and lets each periodic task expire when the next is due, so that none pile up."""

    def apply_async(self, entry: Any, *args: Any, **options: Any) -> Any:
        until_next = entry.schedule.remaining_estimate(entry.schedule.now())
        entry.options["expires"] = max(1.0, until_next.total_seconds())
        return super().apply_async(entry, *args, **options)


@signals.setup_logging.connect
def leave_logging_to_django(**_details: object) -> None:
    """Celery sets up handlers of its own unless this signal has a receiver."""
