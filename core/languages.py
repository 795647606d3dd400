"""The reader's languages, and names that are data, such as a preset's, in theirs."""

import re
from collections.abc import Callable, Mapping

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language, override, pgettext


def other_languages() -> dict[str, str]:
    """Those that a name may be translated into, each with its own name."""
    return {code: name for code, name in settings.LANGUAGES if code != settings.LANGUAGE_CODE}


def in_every_language(say: Callable[[], str]) -> set[str]:
    return {override(code)(say)() for code, _name in settings.LANGUAGES}


def in_readers_language(name: str, translations: Mapping[str, str] | None = None) -> str:
    """The catalogues hold the names that a portal starts with, so a new language needs no data."""
    return (translations or {}).get(get_language() or "") or pgettext("default name", name)


def listed_by_browser(request: HttpRequest) -> set[str]:
    """Whether or not the portal speaks them."""
    header = request.headers.get("Accept-Language", "")[:200].lower()
    return set(re.findall(r"(?:^|,)\s*([a-z]{2,3})\b", header))


def asked_for(request: HttpRequest) -> set[str]:
    """Those that the browser lists, and the one that the page is in."""
    return {*listed_by_browser(request), get_language() or settings.LANGUAGE_CODE}
