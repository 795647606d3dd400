"""A snapshot is a game record that starts at the latest deal, so its size does not grow with the game."""

import json
import threading
from collections import OrderedDict
from functools import lru_cache
from typing import Any

from games.engine import Conventions, Game, Layout, Record

REMEMBERED = 4096

# Games are immutable, so every reader of a table shares one; and the next move need not replay its deal.
_games: OrderedDict[str, Game] = OrderedDict()
_remembering = threading.Lock()


def dump(game: Game) -> str:
    record = Record(("",) * game.start.players, game).as_dict()
    return json.dumps(record | {"conventions": game.conventions.differences()})


def keep(game: Game, *, instead_of: str) -> str:
    """The snapshot of a game that `load` will be asked for at once, and in place of an older one."""
    snapshot = dump(game)
    with _remembering:
        _games.pop(instead_of, None)
    _remember(snapshot, game)
    return snapshot


def load(snapshot: str) -> Game:
    game = _games.get(snapshot)
    if game is None:
        game = Record.loads(snapshot).game
        _remember(snapshot, game)
    return game


def start_of(snapshot: str) -> dict[str, Any]:
    """The record's `start`, without the cost of replaying its deal."""
    return dict(json.loads(snapshot)["start"])


def layout_text(layout: Layout) -> str:
    """A deal, as the log has it."""
    return "/".join([*map(str, layout.hands), layout.talon_text])


def conventions_text(conventions: Conventions) -> str:
    return json.dumps(conventions.as_dict())


@lru_cache(maxsize=256)
def conventions_from(text: str) -> Conventions:
    return Conventions.from_dict(json.loads(text))


def _remember(snapshot: str, game: Game) -> None:
    with _remembering:
        _games[snapshot] = game
        if len(_games) > REMEMBERED:
            _games.popitem(last=False)
