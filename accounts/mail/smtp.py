"""The mail server and the sender. The settings import this, so it imports nothing that needs them."""

from dataclasses import dataclass, field
from email.utils import parseaddr
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address

PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}


@dataclass(frozen=True)
class MailServer:
    scheme: str
    host: str
    port: int
    user: str
    password: str = field(repr=False)

    @classmethod
    def from_url(cls, url: str) -> "MailServer":
        # The message leaves the URL out, because it may hold a password.
        malformed = ImproperlyConfigured(
            "THOUSAND_SMTP_URL must be SCHEME://[USER:PASSWORD@]HOST[:PORT], "
            f"where SCHEME is one of {', '.join(PORTS)}, and USER and PASSWORD are percent-encoded UTF-8."
        )
        try:
            parts = urlsplit(url)
            port = parts.port
            user, password = (
                unquote(each or "", errors="strict") for each in (parts.username, parts.password)
            )
        except ValueError:
            raise malformed from None
        # A bare /, ? or # in a password ends the host early, and the user's name would be taken for it.
        has_more = parts.path.strip("/") or parts.query or parts.fragment
        if parts.scheme not in PORTS or not parts.hostname or has_more or bool(user) != bool(password):
            raise malformed
        return cls(parts.scheme, parts.hostname, port or PORTS[parts.scheme], user, password)


def checked_sender(address: str) -> str:
    """What Django would refuse at every email is refused at the start."""
    try:
        _name, mailbox = parseaddr(sanitize_address(address, "utf-8"))
        is_address = "@" in mailbox and " " not in mailbox
    except ValueError:
        is_address = False
    if not is_address:
        raise ImproperlyConfigured(
            f"THOUSAND_MAIL_FROM must be like club@example.com or Club <club@example.com>, not {address!r}."
        )
    return address
