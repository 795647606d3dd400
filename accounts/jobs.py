import logging
from datetime import datetime, timedelta
from smtplib import SMTPDataError

from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.utils import timezone

from accounts.mail.failures import MAIL_ERRORS, is_servers_fault, reason_of
from accounts.models import Email, FailedEmail
from core.jobs import job

LEAST_WAIT = timedelta(minutes=2)
# By then a reset link no longer works.
KEPT_FOR = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
# Each attempt at a silent server holds a worker for long, so after one the others wait.
SERVER_IS_DOWN = "mail-server-is-down"
RESPITE = timedelta(seconds=15)

logger = logging.getLogger(__name__)


@job("accounts.send_email", at_once=1)
def send_email(email_id: str) -> datetime | None:
    """An attempt that fails puts the next off by the email's age."""
    if (email := Email.objects.filter(pk=email_id).first()) is None:
        return None
    age = timezone.now() - email.written_at
    if age > KEPT_FOR:
        logger.error("Email %s could not be sent in time, and is dropped.", email.pk)
    elif email.notification and not email.notification.is_calling:
        logger.info("Email %s is no longer news, and is dropped.", email.pk)
    elif cache.get(SERVER_IS_DOWN):
        return timezone.now() + RESPITE
    elif not _offer(email):
        return timezone.now() + max(LEAST_WAIT, age)
    email.delete()
    return None


def _offer(email: Email) -> bool:
    try:
        EmailMessage(email.subject, email.body, to=[email.to], headers=email.headers).send()
    except MAIL_ERRORS as error:
        logger.warning("Email %s will be tried again after: %r", email.pk, error)
        _note_failure(email, error)
        if is_servers_fault(error) and not isinstance(error, SMTPDataError):
            cache.set(SERVER_IS_DOWN, True, RESPITE.total_seconds())
        return False
    FailedEmail.objects.filter(email=email).delete()
    return True


def _note_failure(email: Email, error: Exception) -> None:
    failure = {
        "to": email.to,
        "reason": reason_of(error),
        "is_servers_fault": is_servers_fault(error),
        "failed_at": timezone.now(),
    }
    FailedEmail.objects.update_or_create(email=email, defaults=failure)
