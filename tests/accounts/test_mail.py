import re

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils.http import int_to_base36

from accounts.emails import ResetTokens
from accounts.models import User
from portal.celery import app
from tests.accounts.visitors import PASSWORD, log_in, logged_in, sign_up
from tests.games.tables.tables import client_of


@pytest.fixture
def outbox(transactional_db, mailoutbox, settings):
    """Mail is sent at once here. The browser test sends it through the real worker."""
    settings.CELERY_TASK_ALWAYS_EAGER = True
    assert app.conf.task_always_eager
    return mailoutbox


def link_in(mail):
    return re.search(r"^http://localhost:8000(\S+)$", mail.body, re.MULTILINE)[1]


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


def ask_for_reset(email):
    Client().post("/accounts/password/reset/", {"email": email})


def opens(link):
    return "no longer works" not in Client().get(link, follow=True).text


def edit_in_admin(user, **fields):
    staff = client_of(User.objects.get_or_create(username="Судья", is_staff=True, is_superuser=True)[0])
    page = {"username": user.username, "is_active": "on", "initial-email": user.email, "email": user.email}
    return staff.post(f"/admin/accounts/user/{user.pk}/change/", page | fields)


def test_an_unconfirmed_address_neither_resets_nor_logs_in(client, outbox):
    sign_up(client, "Вера", email="typo@example.com")
    vera, stranger = logged_in(client), Client()
    ask_for_reset("typo@example.com")
    log_in(stranger, "typo@example.com")

    assert [mail.subject for mail in outbox] == ["Thousand: confirm your email"]
    assert logged_in(stranger) is None
    assert not opens(
        f"/accounts/password/reset/key/{int_to_base36(vera.pk)}-{ResetTokens().make_token(vera)}/"
    )
    assert "Your email is not confirmed" in client.get("/accounts/").text


def test_only_the_account_itself_confirms_its_address(client, outbox, zhenya):
    sign_up(Client(), "Вера", email="vera@example.com")
    link, other = link_in(outbox[0]), client_of(zhenya)

    assert other.get(link).status_code == other.post(link).status_code == 403
    assert logged_in(other) == zhenya
    asked = client.post(link)
    assert not User.objects.with_email("vera@example.com").exists()

    client.post(client.post(asked.url, {"login": "Вера", "password": PASSWORD}).url)
    assert User.objects.with_email("vera@example.com").get().username == "Вера"


def test_somebodys_typo_does_not_keep_the_owner_from_their_address(client, outbox):
    sign_up(mistyper := Client(), "Вера", email="nadya@example.com")
    sign_up(client, "Надя", email="nadya@example.com")
    client.post(link_in(outbox[1]))
    mistyper.post(link_in(outbox[0]))
    ask_for_reset("nadya@example.com")

    assert User.objects.with_email("nadya@example.com").get().username == "Надя"
    assert [mail.body.splitlines()[0] for mail in outbox[2:]] == ["Hello, Надя!"]


def test_an_address_changed_in_the_admin_is_the_one_that_counts(client, outbox, zhenya):
    ask_for_reset("zhenya@example.com")
    edit_in_admin(zhenya, email="New@Example.com")
    ask_for_reset("zhenya@example.com")
    ask_for_reset("new@example.com")
    log_in(client, "new@example.com")

    assert [mail.to for mail in outbox] == [["zhenya@example.com"], ["new@example.com"]]
    assert not opens(link_in(outbox[0]))
    assert logged_in(client) == zhenya


def test_the_admin_vouches_only_for_what_it_edits_and_takes_nobodys_address(client, outbox, zhenya):
    sign_up(client, "Вера", email="typo@example.com")
    vera = logged_in(client)

    assert "Another account has this email" in edit_in_admin(vera, email=zhenya.email).text
    assert edit_in_admin(vera, is_staff="on").status_code == 302
    User.objects.filter(pk=vera.pk).update(email="mended@example.com")
    assert edit_in_admin(vera).status_code == 302
    assert logged_in(client).email == "mended@example.com"
    assert not vera.emailaddress_set.filter(verified=True).exists()


def test_the_address_given_to_createsuperuser_counts(outbox, zhenya):
    call_command(
        "createsuperuser", username="Судья", email="Judge@example.com", interactive=False, verbosity=0
    )
    ask_for_reset("judge@example.com")

    assert opens(link_in(outbox[0]))
    with pytest.raises(CommandError, match="Another account"):
        call_command("createsuperuser", username="Другой", email=zhenya.email, interactive=False)


def test_a_guest_stays_logged_in_while_resetting_their_accounts_password(client, outbox, guest, zhenya):
    ask_for_reset(zhenya.email)
    client.post(
        client.get(link_in(outbox[0])).url, {"password1": "barrel at 880", "password2": "barrel at 880"}
    )
    assert logged_in(client) == guest

    log_in(client, "Женя", "barrel at 880")
    assert zhenya.predecessors.get() == guest
