"""Where pushes may go. A browser names the address, and the portal must not post to just any that it is told.

The settings import this, so it imports nothing that needs them.
"""

import re
from collections.abc import Collection

from django.core.exceptions import ImproperlyConfigured

# Narrower than any parser of URLs, so that no two of them can read different hosts in it.
ORIGIN = r"https?://[a-z0-9.-]+(?::[0-9]{1,5})?"
ENDPOINT = re.compile(rf"({ORIGIN})/[\w\-.~:/?=&%+,;!*$]*", re.ASCII)
# Chrome and its kin, Chromium, Firefox, Safari and Edge.
KNOWN = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]{1,63}\.push\.apple\.com|[a-z0-9-]{1,63}\.notify\.windows\.com)"
)


def origin_of(endpoint: str) -> str:
    """Empty for what is not plainly an address."""
    return found[1] if (found := ENDPOINT.fullmatch(endpoint)) else ""


def is_trusted(endpoint: str, further: Collection[str]) -> bool:
    origin = origin_of(endpoint)
    return bool(KNOWN.fullmatch(origin)) or origin in further


def parse(setting: str) -> list[str]:
    """The origins in THOUSAND_PUSH_HOSTS. A bare host means HTTPS."""
    names = [name.strip().lower().removesuffix("/") for name in setting.split(",") if name.strip()]
    origins = [name if "://" in name else f"https://{name}" for name in names]
    if not all(re.fullmatch(ORIGIN, origin) for origin in origins):
        raise ImproperlyConfigured(
            f"THOUSAND_PUSH_HOSTS must be like push.example.com,http://127.0.0.1:9000, not {setting!r}."
        )
    return origins
