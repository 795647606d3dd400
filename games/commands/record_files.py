"""What the commands that read a stranger's record share."""

import sys
from pathlib import Path

from games.engine import InvalidRecord
from games.engine.records import MAX_RECORD_BYTES


def contents(name: str) -> bytes:
    """A record's file, or standard input for `-`."""
    # One byte more than the limit is enough for the record to be refused.
    if name == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise InvalidRecord(f"cannot read the file: {error.strerror}") from error


def printable(text: str) -> str:
    """A stranger's text, without the characters that would steer a terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
