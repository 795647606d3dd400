"""Reading the environment and the data folder, for the settings."""

import math
import os
import secrets
import tempfile
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
INSTALLED = (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE if INSTALLED else PACKAGE.parent


def flag(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in {"", "0", "false", "no", "1", "true", "yes"}:
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in {"1", "true", "yes"}


def number(name: str, default: float) -> float:
    text = os.environ.get(name) or str(default)
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise ImproperlyConfigured(f"{name} must be a number, 0 or more, not {text!r}.")
    return value


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def choice(name: str, *choices: str) -> str:
    """One of `choices`, by default the first."""
    value = os.environ.get(name, "").strip().lower() or choices[0]
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def server_urls() -> tuple[str, str]:
    """DATABASE_URL and REDIS_URL: both, or neither. No error quotes them, for they hold passwords."""
    database, redis = os.environ.get("DATABASE_URL", ""), os.environ.get("REDIS_URL", "")
    if database and not database.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME.")
    if redis and not redis.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://HOST:6379/0.")
    if bool(database) != bool(redis):
        missing = "REDIS_URL" if database else "DATABASE_URL"
        raise ImproperlyConfigured(
            f"{missing} is not set. Set both DATABASE_URL and REDIS_URL to scale out, or neither."
        )
    return database, redis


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
    folder = Path(os.environ.get("THOUSAND_DATA") or default).expanduser().resolve()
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
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {path}: {error.strerror}.") from error


def _make_key(path: Path) -> None:
    # Linking a finished file is atomic, so processes that start together agree on one key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        try:
            path.hardlink_to(draft.name)
        except FileExistsError:
            pass
        except OSError:  # a file system without links
            path.write_bytes(Path(draft.name).read_bytes())
