"""Adding jobs to the queue, and doing them."""

import logging
from datetime import datetime, timedelta

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from core.jobs import leases
from core.jobs.definitions import DEFINITIONS, Definition
from core.models import Job

LONGEST_RETRY_SECONDS = 60
WAKING_SECONDS = 5

logger = logging.getLogger(__name__)


def enqueue(definition: Definition, key: object = "", *, at: datetime | None = None) -> None:
    """Have the job run after this transaction has committed, and no sooner than `at`.

    It only ever inserts a row, so it waits for no worker and adds nothing to the order of locks.
    """
    now = timezone.now()
    job = {"name": definition.name, "key": str(key), "due_at": at or now}
    # A timer that is set again and again needs one row. A near one might be taken before this commits.
    if at and at > now + leases.LEASE and Job.objects.filter(**job, lease=None).exists():
        return
    Job.objects.create(**job)
    if at is None:
        transaction.on_commit(lambda: wake(definition.queue), robust=True)


def wake(queue: str) -> None:
    """The message may be lost or come twice: beat sends another for as long as a job is ready."""
    work.apply_async((queue,), queue=queue, expires=WAKING_SECONDS, retry=False)


@shared_task
def work(queue: str) -> None:
    """One job for each message, so that a worker of several queues serves them in turn."""
    if run_next(queue):
        wake(queue)


def run_next(queue: str) -> bool:
    """False if no job was ready."""
    if (job := leases.take(queue)) is None:
        return False
    definition = DEFINITIONS[job.name]
    is_hopeless = definition.max_attempts is not None and job.attempts > definition.max_attempts
    try:
        with leases.renewing(job):
            again_at = (definition.give_up if is_hopeless else definition.run)(job.key)
    except Exception:
        logger.exception("The job %s failed", job)
        wait = timedelta(seconds=min(job.attempts**2, LONGEST_RETRY_SECONDS))
        leases.held(job).update(lease=None, slot=None, due_at=timezone.now() + wait)
    else:
        with transaction.atomic():
            leases.held(job).delete()
            if again_at:
                enqueue(definition, job.key, at=again_at)
    return True
