"""A file of NAME=value lines. A value is all the rest of its line, so a password needs no escaping."""

import re
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

SETTING = re.compile(r"(?:export\s+)?([A-Z][A-Z0-9_]*)\s*=\s*([^\0]*)")


def read(path: Path) -> dict[str, str]:
    values = {}
    for number, line in enumerate(map(str.strip, text_of(path).splitlines()), 1):
        if found := SETTING.fullmatch(line):
            values[found[1]] = unquoted(found[2])
        elif line and not line.startswith("#"):
            # The line is not quoted, for it may hold a password.
            raise ImproperlyConfigured(f"Line {number} of {path} must be NAME=value, or begin with #.")
    return values


def text_of(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot read the settings in {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise ImproperlyConfigured(f"Cannot read the settings in {path}. Save it as UTF-8.") from error


def with_value(text: str, name: str, value: str) -> str:
    """The file's text with one setting changed or added, and all else as it was."""
    lines = text.splitlines()
    places = [
        at for at, line in enumerate(lines) if (it := SETTING.fullmatch(line.strip())) and it[1] == name
    ]
    at = places[-1] if places else len(lines)
    return "\n".join([*lines[:at], f"{name}={value}", *lines[at + 1 :], ""])


def unquoted(value: str) -> str:
    is_quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
    return value[1:-1] if is_quoted else value
