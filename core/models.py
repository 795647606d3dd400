from django.db import models
from django.db.models import Q


class Job(models.Model):
    """A wish that a function be run for a key. It goes once that is done. Only `core.jobs` writes it."""

    name = models.CharField(max_length=40)
    # What it is about, such as a row's id. Never a secret.
    key = models.CharField(max_length=40, blank=True)
    # For a leased job this is the end of the lease, when it falls to another worker.
    due_at = models.DateTimeField(db_index=True)
    lease = models.UUIDField(null=True)
    # Which of the places it has, if only so many of its name may run at once.
    slot = models.PositiveSmallIntegerField(null=True)
    attempts = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()
        # Neither binds a job that only waits, so adding one never waits for a lock.
        constraints = [
            models.UniqueConstraint(
                fields=["name", "key"], condition=Q(lease__isnull=False), name="a_job_runs_once_at_a_time"
            ),
            models.UniqueConstraint(
                fields=["name", "slot"], condition=Q(slot__isnull=False), name="one_job_in_each_slot"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name} {self.key}".strip()
