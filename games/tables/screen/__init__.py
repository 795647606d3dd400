"""The table page, as small regions. Each is a plain value made from the reader's view, so that a
socket can tell which of them changed, and push those alone.
"""

from functools import lru_cache

from games.tables.state import TableState

from .controls import Actions, Hand, Turn
from .felt import Contract, LastTrick, Middle, Taken
from .narration import Narration
from .plates import Plate
from .regions import Reader, Region, Scene, render
from .stage import Stage

__all__ = ["Reader", "Region", "render", "screen_of"]


def screen_of(state: TableState, reader: Reader) -> dict[str, Region]:
    """The result is shared, and must not be changed."""
    is_spectator = state.seat_of(reader.user_id) is None
    return _screen(state, reader._replace(user_id=None) if is_spectator else reader)


@lru_cache(maxsize=32)
def _screen(state: TableState, reader: Reader) -> dict[str, Region]:
    scene = Scene.of(state, reader)
    kinds = (Turn, Contract, Middle, Taken, LastTrick, Hand, Actions, Stage, Narration)
    return {
        **{kind.partial: kind.of(scene) for kind in kinds},
        **{f"plate_{seat}": Plate.of(scene, seat) for seat in range(len(state.seats))},
    }
