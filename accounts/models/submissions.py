from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that was sent. The row is committed before the form is acted on, so nothing acts twice."""

    digest = models.CharField(primary_key=True, max_length=64)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Encrypted under a key that only the sender's page holds. Null until it is known; empty if none is kept.
    answer = models.BinaryField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest
