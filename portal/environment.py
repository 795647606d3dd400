"""Reading the environment and the data folder, for the settings."""

import math
import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from portal import files, settings_file

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
INSTALLED = (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE if INSTALLED else PACKAGE.parent

YES, NO = {"1", "true", "yes", "on"}, {"", "0", "false", "no", "off"}


def read_settings_file() -> None:
    """What the environment itself has wins."""
    if path := text("THOUSAND_SETTINGS"):
        for name, value in settings_file.read(Path(path)).items():
            os.environ.setdefault(name, value)


def text(name: str) -> str:
    """Without the spaces and quotes around it, which Docker's env files and Windows' `set` pass on."""
    return settings_file.unquoted(os.environ.get(name, "").strip()).strip()


def flag(name: str, *, default: bool = False) -> bool:
    value = text(name).lower()
    if value not in YES | NO:
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in YES if value else default


def number(name: str, default: float) -> float:
    typed = text(name) or str(default)
    try:
        value = float(typed.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise ImproperlyConfigured(f"{name} must be a number, 0 or more, not {typed!r}.")
    return value


def choice(name: str, *choices: str) -> str:
    """One of `choices`, by default the first."""
    value = text(name).lower() or choices[0]
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def server_urls() -> tuple[str, str]:
    """DATABASE_URL and REDIS_URL: both, or neither. No error quotes them, for they hold passwords."""
    database, redis = _url("DATABASE_URL"), _url("REDIS_URL")
    if database and not database.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME.")
    if redis and not _is_redis_url(redis):
        raise ImproperlyConfigured(
            "REDIS_URL must look like redis://[:PASSWORD@]HOST:6379/0, with the password percent-encoded."
        )
    if bool(database) != bool(redis):
        missing = "REDIS_URL" if database else "DATABASE_URL"
        raise ImproperlyConfigured(
            f"{missing} is not set. Set both DATABASE_URL and REDIS_URL to scale out, or neither."
        )
    return database, redis


def _url(name: str) -> str:
    scheme, separator, rest = text(name).partition("://")
    return scheme.lower() + separator + rest


def _is_redis_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_address = parts.scheme in ("redis", "rediss") and parts.port != 0
    except ValueError:
        return False
    # redis-py would take a database that is not a number for 0, which may be another portal's.
    return has_address and (parts.path.removeprefix("/") or "0").isdecimal() and not parts.fragment


def postgres(url: str) -> dict[str, Any]:
    try:
        database = dict(dj_database_url.parse(url))
    except ValueError as error:
        raise ImproperlyConfigured(
            "DATABASE_URL cannot be read. Check its port, and percent-encode its password."
        ) from error
    if not database["NAME"]:
        raise ImproperlyConfigured("DATABASE_URL must end with the name of a database.")
    return database


def data_folder() -> Path:
    default = platformdirs.user_data_path("thousand") if INSTALLED else ASSETS / ".data"
    folder = Path(text("THOUSAND_DATA") or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        reason = "It is a file" if isinstance(error, FileExistsError) else error.strerror
        raise ImproperlyConfigured(f"Cannot use {folder} as the data folder: {reason}.") from error
    return folder


def secret_key(folder: Path) -> str:
    """The key kept in the data folder, made on first use."""
    path = folder / "secret-key"
    try:
        if not path.exists():
            _make_key(path)
        key = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {path}: {error.strerror}.") from error
    if not key:
        raise ImproperlyConfigured(
            f"{path} is empty. Delete it, and then restore a backup, or start with everybody logged out."
        )
    return key


def _make_key(path: Path) -> None:
    # Linking a finished file is atomic, so processes that start together agree on one key.
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".thousand-") as scratch:
        draft = Path(scratch, path.name)
        files.write_private(draft, secrets.token_urlsafe(50))
        try:
            path.hardlink_to(draft)
        except FileExistsError:
            pass
        except OSError:  # a file system without links
            draft.replace(path)
    files.sync_names(path.parent)
