"""Emails wait in the database, each with a job that sends it."""

from collections.abc import Mapping

from django.db import transaction

from accounts.jobs import send_email
from accounts.models import Email, Notification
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
    email = Email(to=to, subject=subject, body=body, headers=dict(headers or {}), notification=notification)
    email.save()
    enqueue(send_email, email.pk)
