from datetime import timedelta

import pytest
from celery import Celery
from celery.schedules import crontab

from portal.celery import Scheduler


@pytest.mark.parametrize(
    ("schedule", "least", "most"), [(1, 1, 1), (timedelta(hours=1), 3500, 3600), (crontab("0"), 1, 3600)]
)
def test_a_periodic_task_expires_when_the_next_is_due(schedule, least, most):
    with Celery(broker="memory://localhost/", set_as_current=False, fixups=[]) as app:
        app.conf.beat_schedule = {"tidy": {"task": "tidy", "schedule": schedule}}
        scheduler = Scheduler(app)
        entry = scheduler.schedule["tidy"]
        entry.last_run_at -= timedelta(days=1)

        scheduler.apply_async(entry)

        with app.connection() as connection, connection.SimpleQueue("celery") as queue:
            assert least * 1000 <= int(queue.get(timeout=5).properties["expiration"]) <= most * 1000
