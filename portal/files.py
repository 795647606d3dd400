"""Writing files so that a power cut leaves the old or the new, and never a part."""

import os
import sys
from pathlib import Path


def write_private(path: Path, text: str) -> None:
    path.touch(mode=0o600)
    path.write_text(text, "utf-8")
    sync(path)


def move(source: Path, target: Path) -> None:
    """Takes no room on the disk, and replaces the target in one step."""
    sync(source)
    source.replace(target)
    sync_names(target.parent)


def remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    sync_names(path.parent)


def sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file)


def sync_names(folder: Path) -> None:
    """A file's name is a part of its folder, which Windows cannot open."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
