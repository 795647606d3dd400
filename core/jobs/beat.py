"""Beat wakes the workers whose jobs have come due. While none has, it only reads."""

import logging
import time
from datetime import datetime, timedelta
from typing import NoReturn

from django.db import connection
from django.utils import timezone

from core.jobs import leases
from core.jobs.definitions import DEFINITIONS
from core.jobs.queue import enqueue, wake
from core.models import Job
from core.outage_errors import OUTAGES

logger = logging.getLogger(__name__)


def next_beat() -> datetime:
    """The next whole second. However often a job is enqueued for then, it runs once."""
    return timezone.now().replace(microsecond=0) + timedelta(seconds=1)


def beat() -> None:
    periods = {name: each.period for name, each in DEFINITIONS.items() if each.period}
    for name in periods.keys() - Job.objects.filter(name__in=periods).values_list("name", flat=True):
        enqueue(DEFINITIONS[name], at=timezone.now() + periods[name])
    if not Job.objects.filter(due_at__lte=timezone.now()).exists():
        return
    for queue in {DEFINITIONS[name].queue for name in leases.ready().values_list("name", flat=True)}:
        wake(queue)


def keep_beating() -> NoReturn:
    while True:
        time.sleep(1 - time.time() % 1)
        try:
            beat()
        except Exception as error:
            logger.error("Beat will try again after: %s", error, exc_info=not isinstance(error, OUTAGES))
            connection.close()
