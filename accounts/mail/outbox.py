"""Emails wait in the database, each with a job that sends it."""

from django.db import transaction

from accounts.jobs import send_email
from accounts.models import Email
from core.jobs import enqueue


@transaction.atomic
def post(*, to: str, subject: str, body: str) -> None:
    enqueue(send_email, Email.objects.create(to=to, subject=subject, body=body).pk)
