import socket
from contextlib import contextmanager
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

import pytest
from django.core.cache import cache
from django.core.mail.backends import locmem
from django.db.models import F
from django.test import override_settings
from kombu.exceptions import OperationalError

from accounts.mail import outbox
from accounts.models import Email
from core.models import Job
from portal.celery import app
from portal.privacy.deletion import delete_account
from tests.core.test_jobs import work
from tests.games.tables.tables import race

pytestmark = pytest.mark.django_db


def post(to="anna@example.com"):
    outbox.post(to=to, subject="Hello", body="A link")


def wait(**delta):
    gap = timedelta(**delta)
    Email.objects.update(written_at=F("written_at") - gap)
    cache.clear()
    work(**delta)


@contextmanager
def mail_server_down():
    """A port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        host, port = held.getsockname()
        backend = "django.core.mail.backends.smtp.EmailBackend"
        with override_settings(EMAIL_BACKEND=backend, EMAIL_HOST=host, EMAIL_PORT=port):
            yield


def test_mail_asked_for_while_the_broker_is_down_goes_when_a_worker_next_wakes(
    transactional_db, client, zhenya, mailoutbox, monkeypatch
):
    def refuse(*args, **options):
        raise OperationalError

    monkeypatch.setattr(app, "send_task", refuse)
    assert client.post("/accounts/password/reset/", {"email": zhenya.email}).status_code == 302
    assert mailoutbox == []

    work()

    assert [mail.to for mail in mailoutbox] == [[zhenya.email]]
    assert not Email.objects.exists()


def test_an_email_that_failed_is_tried_again_after_ever_longer_waits(mailoutbox):
    post()
    with mail_server_down():
        wait(minutes=10)

    wait(minutes=9)
    assert mailoutbox == []
    wait(minutes=2)
    assert len(mailoutbox) == 1


def test_after_one_attempt_at_a_server_that_is_down_the_others_wait(mailoutbox, caplog):
    post("first@example.com")
    post("second@example.com")
    with mail_server_down():
        work()
    assert caplog.text.count("will be tried again") == 1

    wait(seconds=15)
    assert [mail.to for mail in mailoutbox] == [["second@example.com"]]


class ChoosyServer(locmem.EmailBackend):
    def send_messages(self, messages):
        if messages[0].to == ["nobody@example.com"]:
            raise SMTPRecipientsRefused({"nobody@example.com": (550, b"No such user")})
        return super().send_messages(messages)


def test_a_refused_address_holds_up_no_other_email(mailoutbox, settings):
    settings.EMAIL_BACKEND = f"{__name__}.ChoosyServer"
    post("nobody@example.com")
    post("anna@example.com")

    work()

    assert [mail.to for mail in mailoutbox] == [["anna@example.com"]]


def test_an_email_whose_link_has_expired_is_dropped(mailoutbox):
    post()

    wait(hours=25)

    assert (mailoutbox, Email.objects.count()) == ([], 0)


def test_workers_that_wake_at_once_send_each_email_once(transactional_db, mailoutbox):
    addresses = [f"player{number}@example.com" for number in range(9)]
    for address in addresses:
        post(address)

    assert race(*[work] * 3) == [None] * 3

    assert sorted(mail.to[0] for mail in mailoutbox) == addresses


def test_a_deleted_account_leaves_no_email(mailoutbox, zhenya):
    post(zhenya.email)
    post("other@example.com")

    delete_account(user=zhenya)

    assert Email.objects.get().to == "other@example.com"
    work()
    assert ([mail.to for mail in mailoutbox], Job.objects.count()) == ([["other@example.com"]], 0)
