"""Emails wait in the database, each with a job that sends it."""

from collections.abc import Mapping

from django.conf import settings
from django.db import transaction

from accounts.jobs import send_email
from accounts.models import Email, FailedEmail, Notification
from core.jobs import enqueue


@transaction.atomic
def post(
    *,
    to: str,
    subject: str,
    body: str,
    headers: Mapping[str, str] | None = None,
    notification: Notification | None = None,
) -> None:
    """Without a mail server nothing is kept, and the pages say so."""
    if not settings.SENDS_MAIL:
        return
    email = Email(to=to, subject=subject, body=body, headers=dict(headers or {}), notification=notification)
    email.save()
    enqueue(send_email, email.pk)


@transaction.atomic
def retry_held_up() -> None:
    """For when the server works again. Their next attempts may be hours away."""
    for email_id in FailedEmail.objects.held_up().values_list("email", flat=True):
        enqueue(send_email, email_id)
