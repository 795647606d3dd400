"""The mail server's address. The settings import this, so it imports nothing that needs them."""

from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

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
            f"where SCHEME is one of {', '.join(PORTS)}."
        )
        try:
            parts = urlsplit(url)
            port = parts.port
        except ValueError:
            raise malformed from None
        if parts.scheme not in PORTS or not parts.hostname:
            raise malformed
        return cls(
            scheme=parts.scheme,
            host=parts.hostname,
            port=port or PORTS[parts.scheme],
            user=unquote(parts.username or ""),
            password=unquote(parts.password or ""),
        )
