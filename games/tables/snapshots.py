"""A snapshot is a game record that starts at the latest deal, so its size does not grow with the game."""

import json
from functools import lru_cache
from typing import Any

from games.engine import Game, Record


def dump(game: Game) -> str:
    return Record(("",) * game.start.players, game).dumps()


@lru_cache(maxsize=2048)
def load(snapshot: str) -> Game:
    """Games are immutable, so every reader of a table can share one."""
    return Record.loads(snapshot).game


def start_of(snapshot: str) -> dict[str, Any]:
    """The record's `start`, without the cost of replaying its deal."""
    return dict(json.loads(snapshot)["start"])
