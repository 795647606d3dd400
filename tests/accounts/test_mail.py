import re

import pytest

from portal.celery import app
from tests.accounts.visitors import PASSWORD, log_in, logged_in


@pytest.fixture
def outbox(transactional_db, mailoutbox, settings):
    """Mail is sent at once here. The browser test sends it through the real worker."""
    settings.CELERY_TASK_ALWAYS_EAGER = True
    assert app.conf.task_always_eager
    return mailoutbox


def link_in(mail):
    return re.search(r"^http://testserver(\S+)$", mail.body, re.MULTILINE)[1]


def test_a_reset_link_works_once_and_ends_the_pause_on_logging_in(client, outbox, zhenya):
    for _ in range(10):
        log_in(client, "Женя", "guess")
    client.post("/accounts/password/reset/", {"email": zhenya.email})
    [mail] = outbox
    form = client.get(link_in(mail)).url
    client.post(form, {"password1": "barrel at 880", "password2": "barrel at 880"})
    assert "no longer works" in client.get(link_in(mail), follow=True).text
    log_in(client, "Женя", "barrel at 880")
    assert logged_in(client) == zhenya


def test_an_unknown_address_gets_the_same_page_and_no_mail(client, outbox):
    response = client.post("/accounts/password/reset/", {"email": "nobody@example.com"})
    assert response.url == "/accounts/password/reset/done/"
    assert outbox == []


def test_mail_is_in_the_readers_language(client, outbox, zhenya):
    client.post("/accounts/password/reset/", {"email": zhenya.email}, headers={"accept-language": "ru"})
    [mail] = outbox
    assert not re.search("[A-Za-z]", mail.subject + re.sub(r"http\S+", "", mail.body))


def test_a_new_email_needs_the_password_and_counts_once_confirmed(client, outbox, zhenya):
    client.force_login(zhenya)
    asked = client.post("/accounts/email/", {"email": "new@example.com", "action_add": ""})
    assert outbox == []
    client.post(asked.url, {"password": PASSWORD}, follow=True)
    [mail] = outbox
    assert mail.to == ["new@example.com"]
    assert logged_in(client).email == "zhenya@example.com"
    assert "new@example.com for the account Женя" in client.get(link_in(mail)).text
    client.post(link_in(mail))
    assert logged_in(client).email == "new@example.com"


def test_the_email_can_be_removed(client, zhenya):
    client.force_login(zhenya)
    asked = client.post("/accounts/email/", {"email": zhenya.email, "action_remove": ""})
    client.post(asked.url, {"password": PASSWORD}, follow=True)
    assert logged_in(client).email == ""
    assert "Without an email" in client.get("/accounts/").text
