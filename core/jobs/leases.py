"""A worker's hold on a job. It is renewed while the job runs, so it ends only if the worker dies."""

import logging
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import Error, IntegrityError, connection, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from core.jobs.definitions import DEFINITIONS
from core.models import Job

LEASE = timedelta(seconds=15)
RENEWALS = 5

logger = logging.getLogger(__name__)


def ready() -> QuerySet[Job]:
    """The jobs that may be taken now. One whose lease has ended keeps its slot, and goes before its twins."""
    leased = Job.objects.filter(lease__isnull=False, name=OuterRef("name"))
    jobs = Job.objects.filter(name__in=DEFINITIONS, due_at__lte=timezone.now())
    jobs = jobs.exclude(Exists(leased.filter(key=OuterRef("key"))), lease=None)
    for name, definition in DEFINITIONS.items():
        if definition.at_once:
            is_full = Exists(Job.objects.filter(name=name, slot__isnull=False)[definition.at_once - 1 :])
            jobs = jobs.exclude(is_full, name=name, lease=None)
    return jobs


def take(queue: str) -> Job | None:
    """Lease the job that has waited longest."""
    names = [name for name, definition in DEFINITIONS.items() if definition.queue == queue]
    while job := ready().filter(name__in=names).order_by("due_at", "pk").first():
        with suppress(IntegrityError):  # another worker has just taken its twin, or its slot
            if _lease(job):
                return job
    return None


@transaction.atomic
def _lease(job: Job) -> bool:
    now, unchanged = timezone.now(), held(job).filter(due_at=job.due_at)
    if job.slot is None and (at_once := DEFINITIONS[job.name].at_once):
        taken = Job.objects.filter(name=job.name, slot__isnull=False).values_list("slot", flat=True)
        job.slot = min(set(range(at_once)) - set(taken), default=0)
    job.lease, job.attempts = uuid.uuid4(), job.attempts + 1
    if not unchanged.update(lease=job.lease, slot=job.slot, attempts=job.attempts, due_at=now + LEASE):
        return False
    # This run will see all that its twins were enqueued for. A locked one is another worker's lost bid.
    twins = Job.objects.filter(name=job.name, key=job.key, lease=None, due_at__lte=now)
    Job.objects.filter(pk__in=twins.select_for_update(skip_locked=True)).delete()
    return True


def held(job: Job) -> QuerySet[Job]:
    """Its row, unless another worker has taken it over."""
    return Job.objects.filter(pk=job.pk, lease=job.lease)


@contextmanager
def renewing(job: Job) -> Iterator[None]:
    is_done = threading.Event()

    def renew() -> None:
        while not is_done.wait(LEASE.total_seconds() / RENEWALS):
            try:
                held(job).update(due_at=timezone.now() + LEASE)
            except Error as error:
                logger.warning("The lease of the job %s could not be renewed: %s", job, error)
            finally:
                connection.close()

    threading.Thread(target=renew, name="lease", daemon=True).start()
    try:
        yield
    finally:
        is_done.set()
