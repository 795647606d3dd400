from celery import shared_task

from accounts.mail import outbox


@shared_task
def send_mail() -> None:
    outbox.send_due()
