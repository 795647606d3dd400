import logging
from datetime import datetime, timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.utils import timezone

from accounts.models import Email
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
    except (OSError, ValueError) as error:  # SMTP's errors are OSErrors too; a bad address is a ValueError
        logger.warning("Email %s will be tried again after: %r", email.pk, error)
        if not isinstance(error, SMTPRecipientsRefused | SMTPDataError | ValueError):
            cache.set(SERVER_IS_DOWN, True, RESPITE.total_seconds())
        return False
    return True
