"""Django's SMTP backend, with a login in UTF-8 (RFC 4616). smtplib's own takes only ASCII."""

import smtplib
from base64 import b64encode

from django.core.mail.backends import smtp

CONTINUE, WELCOME = 334, 235


class Connection(smtplib.SMTP):
    def login(self, user: str, password: str, *, initial_response_ok: bool = True) -> tuple[int, bytes]:
        if user.isascii() and password.isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        offered = self.esmtp_features.get("auth", "").upper().split()
        if "PLAIN" in offered:
            mechanism, answers = "PLAIN", [f"\0{user}\0{password}"]
        elif "LOGIN" in offered:
            mechanism, answers = "LOGIN", [user, password]
        else:
            raise smtplib.SMTPNotSupportedError("The server offers neither AUTH PLAIN nor AUTH LOGIN.")
        code, reply = self.docmd("AUTH", mechanism)
        for answer in answers:
            if code == CONTINUE:
                code, reply = self.docmd(b64encode(answer.encode()).decode())
        if code != WELCOME:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class TLSConnection(Connection, smtplib.SMTP_SSL):
    pass


class SMTPBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[Connection]:
        return TLSConnection if self.use_ssl else Connection
