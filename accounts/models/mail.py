from django.db import models
from django.utils import timezone

from accounts.models.notifications import Notification


class Email(models.Model):
    """Mail that has yet to be sent. It may hold a reset link, so it is deleted once it has gone."""

    to = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    headers = models.JSONField(default=dict)
    # It is sent only while this is still calling.
    notification = models.ForeignKey(Notification, models.CASCADE, null=True, related_name="+")
    written_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.subject
