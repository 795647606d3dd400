"""Who can enter the arena: a computer player, or an outside program that speaks the `advise` protocol."""

import atexit
import os
import shlex
import shutil
import signal
import subprocess
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from queue import Empty, Queue
from random import Random
from threading import Thread
from time import perf_counter, process_time
from typing import NamedTuple

from games.bots import Level, choose_move
from games.engine import InvalidMove, Move, Record, View

from .disguise import disguise

MAX_ANSWER_BYTES = 1000
# How long a program may take to end once its input is closed, in seconds.
GRACE = 1


class ArenaError(Exception):
    """A match cannot begin or go on."""


class Player(NamedTuple):
    """`choose` takes a view and a seed, and is sent to other processes. `clock` times it."""

    name: str
    choose: Callable[[View, int], Move]
    clock: Callable[[], float] = process_time


def enter(name: str, *, timeout: float) -> Player:
    """The level of that name, or else the program with that command line."""
    if name in tuple(Level):
        return Player(name, partial(_ask_level, Level(name)))
    try:
        words = shlex.split(name)
    except ValueError as error:
        raise ArenaError(f"cannot read the command {name!r}: {error}") from error
    if not words or not shutil.which(words[0]):
        raise ArenaError(f"{name!r} is neither a level ({', '.join(Level)}) nor a program that can be run")
    return Player(name, partial(_ask_program, name, timeout), clock=perf_counter)


def _ask_level(level: Level, view: View, seed: int) -> Move:
    return choose_move(view, level, seed)


def _ask_program(command: str, timeout: float, view: View, seed: int) -> Move:
    names = tuple(f"Seat {seat}" for seat in range(view.standing.players))
    record = Record(names, disguise(view, Random(f"{seed} {view.hand}"))).dumps()
    try:
        return _legal_move(_running(command).ask(record, timeout), view)
    except (ArenaError, OSError) as error:
        raise ArenaError(f"{command!r} {error}\nIt was sent: {record}") from error


def _legal_move(answer: str, view: View) -> Move:
    try:
        move = Move.parse(answer)
    except InvalidMove as error:
        raise ArenaError(f"answered {answer!r}, which is not a move") from error
    if move not in view.legal:
        raise ArenaError(f"answered {answer!r}, which is not legal there")
    return move


class Program:
    """A running program. Its standard error is ours, so that its own complaints are seen."""

    def __init__(self, command: str) -> None:
        try:
            self._process = subprocess.Popen(
                shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0
            )
        except OSError as error:
            raise ArenaError(f"could not be started: {error.strerror}") from error
        self._answers: Queue[bytes] = Queue(maxsize=1)

    def ask(self, line: str, timeout: float) -> str:
        # In a thread, because a stuck program blocks the writing as well as the reading.
        Thread(target=self._exchange, args=[line], daemon=True).start()
        try:
            answer = self._answers.get(timeout=timeout)
        except Empty:
            self._kill()
            raise ArenaError(f"gave no answer in {timeout:g} s (does it flush its output?)") from None
        if not answer:
            raise ArenaError(f"ended without answering, with status {self.close()}")
        return answer.decode(errors="replace").strip()

    def close(self) -> int:
        assert self._process.stdin
        with suppress(BrokenPipeError):
            self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(GRACE)
        self._kill()
        return self._process.wait()

    def _exchange(self, line: str) -> None:
        assert self._process.stdin
        assert self._process.stdout
        with suppress(BrokenPipeError, ValueError):  # it has ended, which the reading will show
            self._process.stdin.write(f"{line}\n".encode())
            self._process.stdin.flush()
        self._answers.put(self._process.stdout.readline(MAX_ANSWER_BYTES))

    def _kill(self) -> None:
        """The whole group, since the program may be a script that started the real one."""
        if self._process.poll() is None:
            os.killpg(self._process.pid, signal.SIGKILL)


@cache
def _running(command: str) -> Program:
    """Each of the arena's processes keeps one copy of a program for all its games."""
    program = Program(command)
    atexit.register(program.close)
    return program
