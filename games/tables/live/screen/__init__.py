"""The table page, as small regions, so that a socket can tell which of them changed and push those alone."""

from functools import cache, lru_cache
from itertools import zip_longest
from operator import attrgetter

from django.template import Context, Engine, Template

from games.board.controls import Actions, Hand
from games.board.felt import Contract, LastTrick, Middle, Taken
from games.board.narration import Narration
from games.board.plates import Plate
from games.tables.domain.state import TableState

from .notes import Leave, Remark, Tempo, Turn
from .pauses import PauseButton, PauseRequest
from .reading import Reader, Reading
from .stage import Stage
from .waiting import Gathering

__all__ = ["PARTIALS", "Plate", "Reader", "Region", "Screen", "render", "screen_of"]

Region = (
    Turn
    | Contract
    | Middle
    | Taken
    | LastTrick
    | Hand
    | Actions
    | Stage
    | Gathering
    | Narration
    | Leave
    | Remark
    | Tempo
    | PauseButton
    | PauseRequest
    | Plate
)

# A partial knows its region by the partial's own name.
PARTIALS: dict[type[Region], tuple[str, str]] = {
    Turn: ("tables/table.html", "turn"),
    Leave: ("tables/table.html", "leave"),
    Remark: ("tables/table.html", "remark"),
    Tempo: ("tables/table.html", "tempo"),
    PauseButton: ("tables/pauses.html", "pause_button"),
    PauseRequest: ("tables/pauses.html", "pause_request"),
    Stage: ("tables/stage.html", "stage"),
    Gathering: ("tables/waiting.html", "gathering"),
    Contract: ("board/regions.html", "contract"),
    Middle: ("board/regions.html", "middle"),
    Taken: ("board/regions.html", "taken"),
    LastTrick: ("board/regions.html", "last_trick"),
    Hand: ("board/regions.html", "hand"),
    Actions: ("board/regions.html", "actions"),
    Narration: ("board/regions.html", "narration"),
    Plate: ("board/regions.html", "plate"),
}


# The regions around the board, which one more move in the same deal does not change.
FRAME = (Stage, Gathering, Leave, Remark, Tempo, PauseButton, PauseRequest)
BOARD = (Contract, Middle, Taken, LastTrick, Hand, Actions, Narration)
MOVE_FIELDS = {"snapshot", "seq", "revision", "waiting_since", "due_at"}
_setting_of = attrgetter(*(name for name in TableState._fields if name not in MOVE_FIELDS))


class Screen:
    """What one reader has been shown. A table always has the same regions, in the same order."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.regions: tuple[Region, ...] = ()
        self._setting: object = None

    def changes(self, table: TableState) -> list[Region]:
        deal = table.game.in_play
        setting = deal and (deal.standing.deal, _setting_of(table))
        frame = self.regions[: len(FRAME)] if setting and setting == self._setting else ()
        shown, self.regions, self._setting = self.regions, screen_of(table, self.reader, frame), setting
        return [new for new, old in zip_longest(self.regions, shown) if new != old]


def screen_of(table: TableState, reader: Reader, frame: tuple[Region, ...] = ()) -> tuple[Region, ...]:
    if not (table.seat_ever_of(reader.user_id) or table.seat_reserved_for(reader.user_id)):
        return _spectators_screen(table, reader.origin)
    return _regions(Reading.of(table, reader), frame)


@lru_cache(maxsize=32)
def _spectators_screen(table: TableState, origin: str) -> tuple[Region, ...]:
    return _regions(Reading.of(table, Reader(None, origin)), ())


def _regions(reading: Reading, frame: tuple[Region, ...]) -> tuple[Region, ...]:
    scene = reading.scene
    return (
        *(frame or [kind.of(reading) for kind in FRAME]),
        Turn.of(reading),
        *[kind.of(scene) for kind in BOARD],
        *[Plate.of(scene, seat) for seat in range(len(scene.players))],
    )


def render(region: Region, language: str) -> str:
    """`language` must be the active one."""
    return region.html if isinstance(region, Turn) else _rendered(region, language)


@lru_cache(maxsize=1024, typed=True)
def _rendered(region: Region, language: str) -> str:
    template, name = PARTIALS[type(region)]
    context = Context({name: region, "LANGUAGE_CODE": language}, use_l10n=False)
    return _partial(template, name).render(context).strip()


@cache
def _partial(template: str, name: str) -> Template:
    return Engine.get_default().get_template(f"{template}#{name}")
