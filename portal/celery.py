import os

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")

QUEUES = ["default", "bots", "reviews"]

app = Celery("thousand")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@signals.setup_logging.connect
def leave_logging_to_django(**_details: object) -> None:
    """Celery sets up handlers of its own unless this signal has a receiver."""
