import socket
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.core.management import CommandError
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts.mail import outbox
from accounts.mail.smtp import MailServer
from accounts.models import Email, FailedEmail, User
from core.models import Job
from games.tables.models import Health
from portal import hosts
from portal.backups import archives, daily
from portal.hosting import address, mail, status
from portal.hosting.doctor import doctor
from portal.privacy.deletion import delete_account
from tests import mail_server
from tests.core.test_jobs import work

pytestmark = pytest.mark.django_db


def ago(**delta):
    return timezone.now() - timedelta(**delta)


@pytest.fixture(autouse=True)
def old_portal(db, folder, monkeypatch):
    # The tests' database is not in the data folder.
    monkeypatch.setattr(type(folder), "check", lambda folder: None)
    MigrationRecorder.Migration.objects.update(applied=ago(days=30))
    Health.objects.update_or_create(pk=1, defaults={"healthy_at": timezone.now()})
    leave_free(monkeypatch, gigabytes=10)


def leave_free(monkeypatch, gigabytes):
    class Usage(tuple):
        free = int(gigabytes * 2**30)

    monkeypatch.setattr("shutil.disk_usage", lambda path: Usage((20 * 2**30, 0, Usage.free)))


def back_up(folder, at):
    (folder.backups / f"automatic-{at:{archives.STAMP}}.zip").write_text("A backup")


@pytest.fixture
def smtp(settings):
    def log_in_with(password):
        settings.MAIL_SERVER = ours = MailServer.from_url(server.url(password))
        settings.EMAIL_HOST, settings.EMAIL_PORT = ours.host, ours.port
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = ours.user, ours.password
        cache.clear()

    with mail_server.MailServer() as server:
        settings.EMAIL_BACKEND, settings.DEFAULT_FROM_EMAIL = (
            "accounts.mail.delivery.SMTPBackend",
            "a@example.com",
        )
        log_in_with(mail_server.PASSWORD)
        yield SimpleNamespace(log_in_with=log_in_with, recipients=server.recipients, close=server.__exit__)


def test_the_doctor_prints_the_pages_lines_and_exits_with_1_only_for_a_red_one(host, folder, capsys):
    back_up(folder, ago(hours=30))
    lines = host.get("/hosting/").context["lines"]
    assert [heading for heading, finding in lines if finding.light == "red"] == ["Last backup"]

    assert doctor(mail_to=None) == 1
    printed = capsys.readouterr().out
    assert all(f"{heading}: {each.fact}" in printed and each.advice in printed for heading, each in lines)

    back_up(folder, ago(hours=23))
    assert doctor(mail_to=None) == 0


def test_the_doctor_shows_the_first_admins_link(capsys):
    doctor(mail_to=None)

    assert "/accounts/first-admin/?key=" in capsys.readouterr().out


def test_a_database_that_awaits_its_upgrade_is_all_that_the_doctor_speaks_of(capsys):
    MigrationRecorder.Migration.objects.filter(app="portal").latest("pk").delete()

    assert doctor(mail_to=None) == 1
    assert len(capsys.readouterr().out.splitlines()) == 2


def test_no_backup_is_red_unless_the_portal_is_new_or_they_are_switched_off(settings):
    assert status.check_backups().light == "red"
    MigrationRecorder.Migration.objects.update(applied=ago(seconds=20))
    assert status.check_backups().light == "yellow"
    MigrationRecorder.Migration.objects.update(applied=ago(days=1))
    settings.MAKES_BACKUPS = False
    assert status.check_backups().light == "yellow"


def test_a_backup_that_failed_says_why(folder):
    back_up(folder, ago(hours=24))
    (folder.backups / daily.FAILURE).write_text("It is malformed")

    assert (status.check_backups().light, status.check_backups().details) == ("red", ("It is malformed",))


@pytest.mark.parametrize(("gigabytes", "light"), [(5, "green"), (1, "yellow"), (0.1, "red")])
def test_the_disk(monkeypatch, gigabytes, light):
    leave_free(monkeypatch, gigabytes)

    assert status.check_disk().light == light


def test_a_portal_that_has_stopped_is_red():
    Health.objects.update(healthy_at=ago(minutes=3))

    assert status.check_serving()[:2] == ("red", "The portal last worked in full 3\xa0minutes ago.")


def test_jobs_are_red_when_late_or_always_failing():
    Job.objects.create(name="accounts.send_email", due_at=ago(minutes=1))
    assert status.check_jobs().light == "green"

    Job.objects.create(name="accounts.send_email", due_at=ago(minutes=20))
    Job.objects.create(name="accounts.deliver", due_at=timezone.now(), attempts=9)

    assert status.check_jobs().details == (
        "accounts.send_email: 1 late, by up to 20\xa0minutes",
        "accounts.deliver: 1 failing again and again",
    )


def test_a_public_address_that_does_not_answer_is_red(settings):
    assert address.check_address().light == "yellow"
    settings.BEHIND_PROXY, settings.HOSTS = True, hosts.parse("cards.test")
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        settings.PUBLIC_ORIGIN = f"https://127.0.0.1:{held.getsockname()[1]}"

        assert address.check_address()[:2] == ("red", f"{settings.PUBLIC_ORIGIN} does not answer.")


def test_a_wrong_mail_password_shows_and_a_test_mail_releases_what_waited(host, client, smtp):
    smtp.log_in_with("mistyped")
    client.post("/accounts/password/reset/", {"email": "host@example.com"})
    work()

    page = host.post("/hosting/", {"to": "me@example.com"}).text

    assert "127.0.0.1 refuses the login." in page
    assert "will be tried again: 535 &lt;b&gt;Wrong&lt;/b&gt; password" in page
    assert "The mail was not sent: 535" in page
    assert "mistyped<" not in page
    assert mail.check_failed_mail().light == "red"
    assert "not getting through" in client.get("/accounts/password/reset/done/").text

    smtp.log_in_with(mail_server.PASSWORD)
    assert (
        "took a mail for me@example.com" in host.post("/hosting/", {"to": "me@example.com"}, follow=True).text
    )
    work()

    assert smtp.recipients == ["me@example.com", "host@example.com"]
    assert {mail.check_mail_server().light, mail.check_failed_mail().light} == {"green"}


def test_a_mail_server_that_is_down_is_red(smtp):
    smtp.close()

    assert mail.check_mail_server()[:2] == ("red", "127.0.0.1 cannot be used.")
    with pytest.raises(CommandError, match="The mail was not sent"):
        doctor(mail_to="me@example.com")


def test_a_wrong_address_is_a_note_that_outlives_its_mail_but_not_its_owner(smtp):
    owner = User.objects.create_user("Anna", mail_server.UNKNOWN)
    outbox.post(to=owner.email, subject="Hello", body="A link")
    work()
    assert mail.check_failed_mail().light == "yellow"

    Email.objects.update(written_at=ago(hours=25))
    work(hours=1)
    assert mail.check_failed_mail().details[0].endswith("given up: 550 No such user")

    delete_account(user=owner)
    assert not FailedEmail.objects.exists()
