"""`thousand advise`: the computer's move for each record on standard input."""

import sys
from collections.abc import Iterator
from typing import BinaryIO

from games.bots import Level, choose_move
from games.engine import InvalidRecord, Record
from games.engine.records import MAX_RECORD_BYTES

# Room for the largest record and its line ending.
MAX_LINE_BYTES = MAX_RECORD_BYTES + len(b"\r\n")


def advise(*, level: Level, seed: int) -> int:
    """Answer every line at once, and return the exit status."""
    for line in read_lines(sys.stdin.buffer):
        # An error may quote the record, which the output's encoding may be unable to spell.
        sys.stdout.buffer.write(f"{answer(line, level, seed)}\n".encode(errors="backslashreplace"))
        sys.stdout.buffer.flush()
    return 0


def read_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line without its ending. Of an oversized one, only enough is kept for it to be refused."""
    while line := stream.readline(MAX_LINE_BYTES):
        yield line.removesuffix(b"\n").removesuffix(b"\r")
        while line and not line.endswith(b"\n"):
            line = stream.readline(MAX_LINE_BYTES)


def answer(line: bytes, level: Level, seed: int) -> str:
    try:
        game = Record.loads(line).game
    except InvalidRecord as error:
        return f"error: {error.located()}"
    if game.turn is None:
        return f"error: nobody is to move: {'the game is over' if game.ending else 'no deal is in progress'}"
    return str(choose_move(game.view(game.turn), level, seed))
