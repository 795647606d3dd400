from celery import shared_task
from django.core import mail


# SMTP's errors are OSErrors too. The five retries come within about five minutes.
@shared_task(autoretry_for=(OSError,), retry_backoff=10, max_retries=5)
def send_mail(*, to: str, subject: str, body: str) -> None:
    mail.send_mail(subject, body, from_email=None, recipient_list=[to])
