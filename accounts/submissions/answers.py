"""A form's answer, kept for its repeats. It may hold a token's secret or a new session's cookie."""

import json
import zlib
from datetime import timedelta

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.http import HttpRequest, HttpResponse

REPEATED_FOR = timedelta(minutes=2)
MAX_PAGE_BYTES = 256 * 1024


def seal(request: HttpRequest, response: HttpResponse, cipher: Fernet) -> bytes:
    """Empty for a page that is too large to keep."""
    if len(response.content) > MAX_PAGE_BYTES:
        return b""
    cookies = response.cookies
    answer = {
        "status": response.status_code,
        "headers": dict(response.items()),
        "cookies": {name: [cookie.value, dict(cookie)] for name, cookie in cookies.items()},
        "content": response.content.decode("latin-1"),
        # The repeat may have left the browser before this answer's cookies arrived, or after.
        "browsers": [
            _browser(request.COOKIES),
            _browser(request.COOKIES | {name: cookie.value for name, cookie in cookies.items()}),
        ],
    }
    return cipher.encrypt(zlib.compress(json.dumps(answer).encode()))


def unseal(request: HttpRequest, sealed: bytes, cipher: Fernet) -> HttpResponse | None:
    """None if the answer is old, or was another browser's or another login's.

    A repeat skips the CSRF check, since the first answer may have changed the token. The cookies stand in
    for it: with them, no other site can hand its own session to a visitor.
    """
    try:
        answer = json.loads(zlib.decompress(cipher.decrypt(sealed, ttl=int(REPEATED_FOR.total_seconds()))))
    except InvalidToken:
        return None
    if _browser(request.COOKIES) not in answer["browsers"]:
        return None
    response = HttpResponse(
        answer["content"].encode("latin-1"), status=answer["status"], headers=answer["headers"]
    )
    for name, (value, attributes) in answer["cookies"].items():
        response.cookies[name] = value
        response.cookies[name].update(attributes)
    return response


def _browser(cookies: dict[str, str]) -> list[str]:
    return [cookies.get(name, "") for name in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)]
