"""The table page, as small regions, so that a socket can tell which of them changed and push those alone.

A region is made for every reader at every move, and rendered only when it changes. So it is a plain tuple
of facts from the reader's view, and whatever takes work, or is translated, is left to its properties.
"""

from functools import cache, lru_cache

from django.template import Context, Engine, Template

from games.tables.state import TableState

from .controls import Actions, Hand, Turn
from .felt import Contract, LastTrick, Middle, Taken
from .leaving import Leave, Remark
from .narration import Narration
from .plates import Plate
from .scene import Reader, Scene
from .stage import Stage

__all__ = ["PARTIALS", "Plate", "Reader", "Region", "render", "screen_of"]

Region = (
    Turn | Contract | Middle | Taken | LastTrick | Hand | Actions | Stage | Narration | Leave | Remark | Plate
)

# A partial knows its region by the partial's own name.
PARTIALS: dict[type[Region], str] = {
    Turn: "turn",
    Contract: "contract",
    Middle: "middle",
    Taken: "taken",
    LastTrick: "last_trick",
    Hand: "hand",
    Actions: "actions",
    Stage: "stage",
    Narration: "narration",
    Leave: "leave",
    Remark: "remark",
    Plate: "plate",
}


def screen_of(state: TableState, reader: Reader) -> tuple[Region, ...]:
    """A table always has the same regions, in the same order."""
    if not any(reader.user_id and seat.user_id == reader.user_id for seat in state.seats):
        return _spectators_screen(state, reader.origin)
    return _regions(Scene.of(state, reader))


@lru_cache(maxsize=32)
def _spectators_screen(state: TableState, origin: str) -> tuple[Region, ...]:
    return _regions(Scene.of(state, Reader(None, origin)))


def _regions(scene: Scene) -> tuple[Region, ...]:
    kinds = (Turn, Contract, Middle, Taken, LastTrick, Hand, Actions, Stage, Narration, Leave, Remark)
    return *[kind.of(scene) for kind in kinds], *[Plate.of(scene, seat) for seat in range(len(scene.players))]


@lru_cache(maxsize=1024, typed=True)
def render(region: Region, language: str) -> str:
    """`language` must be the active one."""
    name = PARTIALS[type(region)]
    context = Context({name: region, "LANGUAGE_CODE": language}, use_l10n=False)
    context.template = partial = _partial(name)
    return partial.nodelist.render(context).strip()


@cache
def _partial(name: str) -> Template:
    return Engine.get_default().get_template(f"tables/{'stage' if name == 'stage' else 'table'}.html#{name}")
