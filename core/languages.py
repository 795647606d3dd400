"""Names that are data, such as a preset's, in the reader's language."""

from collections.abc import Mapping

from django.conf import settings
from django.utils.translation import get_language, pgettext


def other_languages() -> dict[str, str]:
    """Those that a name may be translated into, each with its own name."""
    return {code: name for code, name in settings.LANGUAGES if code != settings.LANGUAGE_CODE}


def in_readers_language(name: str, translations: Mapping[str, str] | None = None) -> str:
    """The catalogues hold the names that a portal starts with, so a new language needs no data."""
    return (translations or {}).get(get_language()) or pgettext("default name", name)
