"""A snapshot is a game record that starts at the latest deal, so its size does not grow with the game."""

import json
import threading
from collections import OrderedDict
from functools import lru_cache
from typing import Any

from games.engine import Conventions, Game, Layout, Move, Record

REMEMBERED = 4096
# The moves of the latest deal come last, so one more is spliced in before this.
END = "]}]}"

# Games are immutable, so every reader of a table shares one; and the next move need not replay its deal.
_games: OrderedDict[str, Game] = OrderedDict()
_remembering = threading.Lock()


def dump(game: Game) -> str:
    record = Record(("",) * game.start.players, game).as_dict()
    return json.dumps(record | {"conventions": game.conventions.differences()})


def keep(game: Game, *, instead_of: str, after: Move | None = None) -> str:
    """The snapshot of a game that `load` will be asked for at once. It may be one move past the older one."""
    if after is None:
        snapshot = dump(game)
    else:
        moves = instead_of.removesuffix(END)
        snapshot = f'{moves}{"" if moves.endswith("[") else ", "}"{after}"{END}'
    _remember(snapshot, game, instead_of)
    return snapshot


def load(snapshot: str) -> Game:
    if (game := _games.get(snapshot)) is None:
        # Another process may have made the last move.
        moves, _quote, last = snapshot.removesuffix(f'"{END}').rpartition('"')
        before = _games.get(earlier := moves.removesuffix(", ") + END)
        game = before.apply(last) if before else Record.loads(snapshot).game
        _remember(snapshot, game, earlier)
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


def _remember(snapshot: str, game: Game, instead_of: str) -> None:
    with _remembering:
        _games.pop(instead_of, None)
        _games[snapshot] = game
        if len(_games) > REMEMBERED:
            _games.popitem(last=False)
