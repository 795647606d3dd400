"""Log formats in which nobody's text can pass for a line of its own."""

import logging
import re

import redis
from psycopg_pool import PoolTimeout
from pythonjsonlogger.json import JsonFormatter

from core import full_disk

UNREACHABLE = (redis.ConnectionError, redis.TimeoutError, PoolTimeout)
CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class PlainFormatter(logging.Formatter):
    """Only a record starts at the margin. The lines of a traceback are indented."""

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        return _escaped(super().formatMessage(record))

    def format(self, record: logging.LogRecord) -> str:
        return "\n    ".join(map(_escaped, super().format(record).split("\n")))


class BriefOutages(logging.Filter):
    """Every move meets a full disk or a dead Redis, and a traceback for each would bury the rest."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if full_disk.is_cause_of(error):
            _shorten(record, full_disk.FOR_HOSTS)
        elif isinstance(error, UNREACHABLE) or (error and isinstance(error.__cause__, UNREACHABLE)):
            _shorten(record, error)
        return True


def json_formatter() -> logging.Formatter:
    return JsonFormatter(
        ["levelname", "name", "message", "process"],
        rename_fields={"levelname": "level", "name": "logger", "exc_info": "traceback"},
        timestamp="time",
    )


def _shorten(record: logging.LogRecord, cause: object) -> None:
    record.msg, record.args = "%s: %s", (record.getMessage(), cause)
    record.exc_info = record.exc_text = None


def _escaped(line: str) -> str:
    return CONTROL_CHARACTER.sub(lambda found: found[0].encode("unicode_escape").decode(), line)
