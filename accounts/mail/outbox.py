"""The queue of mail. It lives in the database: Celery's messages only say that it is worth a look."""

import logging
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import send_mail
from django.utils import timezone

from accounts.models import Letter

# Longer than an attempt can take, so that a letter is tried again only if that one failed or its worker died.
LEAST_WAIT = timedelta(minutes=2)
# By then a reset link no longer works.
KEPT_FOR = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)

logger = logging.getLogger(__name__)


def send_due() -> None:
    """Safe to call from any number of workers at once."""
    for letter in Letter.objects.filter(due_at__lte=timezone.now()).order_by("pk"):
        if timezone.now() - letter.written_at > KEPT_FOR:
            logger.error("Letter %s could not be sent in time, and is dropped.", letter.pk)
            letter.delete()
        elif _claim(letter) and not _offer(letter):
            # Each attempt at a silent server holds this worker for long. The others wait for the next look.
            return


def _claim(letter: Letter) -> bool:
    """Put the next attempt off by the letter's age. False if another worker has just done so."""
    now = timezone.now()
    unclaimed = Letter.objects.filter(pk=letter.pk, due_at=letter.due_at)
    return bool(unclaimed.update(due_at=now + max(LEAST_WAIT, now - letter.written_at)))


def _offer(letter: Letter) -> bool:
    """Send a letter if the server will take it. False if the server would take none."""
    try:
        send_mail(letter.subject, letter.body, from_email=None, recipient_list=[letter.to])
    except (OSError, ValueError) as error:  # SMTP's errors are OSErrors too; a bad address is a ValueError
        logger.warning("Letter %s will be tried again after: %r", letter.pk, error)
        return isinstance(error, SMTPRecipientsRefused | SMTPDataError | ValueError)
    letter.delete()
    return True
