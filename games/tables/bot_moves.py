"""The hard player's moves, which are chosen in another process. This module needs no Django."""

import os
import secrets
import time

from core.processes import ProcessPool
from games.bots import Level, choose_move
from games.tables.domain import snapshots

pool = ProcessPool(workers=min(4, max(1, (os.cpu_count() or 1) - 1)))


def choose(snapshot: str, deadline: float) -> str:
    """The move for the seat on turn, or nothing if its time was up before it began."""
    if time.time() > deadline:
        return ""
    game = snapshots.load(snapshot)
    return str(choose_move(game.view(game.turn), Level.HARD, secrets.randbits(32)))
