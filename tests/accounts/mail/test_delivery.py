"""Mail, as far as a mail server on loopback."""

import threading
from base64 import b64decode
from socketserver import StreamRequestHandler, TCPServer

import pytest
from django.core.exceptions import ImproperlyConfigured

from accounts.mail import outbox
from accounts.mail.smtp import MailServer, checked_sender
from accounts.models import Email
from tests.core.test_jobs import work

USER, PASSWORD = "клуб@example.com", "пароль€1"


class Conversation(StreamRequestHandler):
    def ask(self, words):
        self.wfile.write(f"{words}\r\n".encode())
        return self.rfile.readline().decode().strip()

    def handle(self):
        self.ask("220 hello")
        if self.ask(f"250-hello\r\n250 AUTH {self.server.offers}") == "AUTH PLAIN":
            login = b64decode(self.ask("334 ")).decode().split("\0")[1:]
        else:
            login = [b64decode(self.ask(f"334 {each}")).decode() for each in ("VXNlcm5hbWU6", "UGFzc3dvcmQ6")]
        if login != [USER, PASSWORD]:
            self.ask("535 wrong")
            return
        self.ask("235 welcome")
        self.server.recipients.append(self.ask("250 sender"))
        self.ask("250 recipient")
        self.ask("354 go on")
        while self.rfile.readline() not in (b".\r\n", b""):
            pass
        self.ask("250 taken")
        self.ask("221 bye")


@pytest.mark.django_db
@pytest.mark.parametrize("offers", ["CRAM-MD5 PLAIN", "LOGIN"])
@pytest.mark.parametrize(("password", "sent"), [(PASSWORD, 1), ("неверный", 0)])
def test_a_login_need_not_be_in_ascii(settings, offers, password, sent):
    outbox.post(to="anna@example.com", subject="Привет", body="Удачи!")
    with TCPServer(("127.0.0.1", 0), Conversation) as server:
        server.offers, server.recipients = offers, []
        threading.Thread(target=server.handle_request, daemon=True).start()
        settings.EMAIL_BACKEND = "accounts.mail.delivery.SMTPBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = USER, password

        work()

    assert [line.lower() for line in server.recipients] == ["rcpt to:<anna@example.com>"] * sent
    assert Email.objects.count() == 1 - sent


@pytest.mark.parametrize("typed", ["пароль", "%D0%BF%D0%B0%D1%80%D0%BE%D0%BB%D1%8C"])
def test_a_password_is_read_with_or_without_percent_encoding(typed):
    server = MailServer.from_url(f"SMTPS://club@example.com:{typed}@mail.example/")

    assert server == MailServer("smtps", "mail.example", 465, "club@example.com", "пароль")


@pytest.mark.parametrize("login", ["club:123#x", "club:123/x", "club:%F0%D2", "club"])
def test_a_login_that_would_be_misread_is_refused(login):
    with pytest.raises(ImproperlyConfigured, match="THOUSAND_SMTP_URL"):
        MailServer.from_url(f"smtp://{login}@mail.example")


@pytest.mark.parametrize("sender", ["Club", "Club club@example.com", "a@example.com, b@example.com"])
def test_a_sender_that_is_no_address_is_refused(sender):
    assert checked_sender("Клуб <club@тысяча.рф>") == "Клуб <club@тысяча.рф>"
    with pytest.raises(ImproperlyConfigured, match="THOUSAND_MAIL_FROM"):
        checked_sender(sender)
