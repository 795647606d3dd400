"""Fits the interpreter and the process to thousands of sockets."""

import asyncio
import gc
import sys
import time
from contextlib import suppress

if sys.platform != "win32":
    import resource

OPEN_FILES = 65536
FULL_COLLECTION_SECONDS = 10 * 60
MOST_GARBAGE_BYTES = 128 * 2**20
# Roughly what a request leaves behind, besides its body as it came and as it was parsed.
BYTES_A_REQUEST = 40_000
NEVER = 2**31 - 1


def shorten_pauses() -> None:
    """Whatever holds the interpreter stops every table."""
    # A young collection must be small. A full one is left to the `collector`.
    gc.collect()
    gc.freeze()
    gc.set_threshold(1500, 1, NEVER)
    # A move lets go of the interpreter at each call to the database. Beside a busy thread, such as a
    # page being rendered, it waits this long to get it back: 5 ms by default.
    sys.setswitchinterval(0.001)


class Collector:
    """A full collection visits every open socket, and only it frees what ended requests leave behind."""

    def __init__(self) -> None:
        self._garbage_bytes = 0

    def note_request(self, body_bytes: int) -> None:
        self._garbage_bytes += BYTES_A_REQUEST + 2 * body_bytes

    async def run(self) -> None:
        last = time.monotonic()
        while True:
            await asyncio.sleep(0.5)
            if self._garbage_bytes > MOST_GARBAGE_BYTES or time.monotonic() - last > FULL_COLLECTION_SECONDS:
                gc.collect()
                self._garbage_bytes, last = 0, time.monotonic()


collector = Collector()


def allow_many_sockets() -> None:
    """Most systems start a process with room for 1,024 files or fewer, and let it ask for more."""
    if sys.platform != "win32":
        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(most, OPEN_FILES)
        if 0 < now < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
