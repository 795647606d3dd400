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


class FailedEmailQuerySet(models.QuerySet["FailedEmail"]):
    def held_up(self) -> "FailedEmailQuerySet":
        """Those that still wait, and not because of a wrong address."""
        return self.filter(email__isnull=False, is_servers_fault=True)


class FailedEmail(models.Model):
    """Why an email's last attempt failed. It goes once the email is sent, and outlives one that never is."""

    email = models.OneToOneField(Email, models.SET_NULL, null=True, related_name="+")
    to = models.EmailField()
    reason = models.TextField()
    is_servers_fault = models.BooleanField()
    failed_at = models.DateTimeField()

    objects = FailedEmailQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.reason
