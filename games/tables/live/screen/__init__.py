"""The table page, as small regions, so that a socket can tell which of them changed and push those alone."""

from __future__ import annotations

from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from games.board.controls import Actions, Hand
from games.board.felt import Contract, Middle, Seen, Taken
from games.board.narration import Narration
from games.board.plates import Plate
from games.tables.domain.state import TableState

from . import drawing
from .notes import Leave, Remark, Tempo, Turn
from .pauses import PauseButton, PauseRequest
from .reading import Reader, Reading
from .stage import Stage
from .waiting import Gathering

__all__ = ["Reader", "Regions", "Screen"]

# The regions around the board, which one more move in the same deal does not change.
FRAME = (Stage, Gathering, Leave, Remark, Tempo, PauseButton, PauseRequest)
MOVE_FIELDS = {"snapshot", "seq", "revision", "waiting_since", "due_at"}
_setting_of = attrgetter(*(name for name in TableState._fields if name not in MOVE_FIELDS))


class Regions(NamedTuple):
    frame: tuple[object, ...]
    small: tuple[Turn, Contract, Seen, Narration]
    felt: tuple[Middle, Taken]
    hand: Hand
    actions: Actions
    plates: tuple[Plate, ...]

    @classmethod
    def of(cls, table: TableState, reader: Reader, frame: tuple[object, ...] = ()) -> Regions:
        reading = Reading.of(table, reader)
        scene = reading.scene
        return cls(
            frame or tuple([kind.of(reading) for kind in FRAME]),
            (Turn.of(reading), Contract.of(scene), Seen.of(scene), Narration.of(scene)),
            (Middle.of(scene), Taken.of(scene)),
            Hand.of(scene),
            Actions.of(scene),
            tuple([Plate.of(scene, seat) for seat in range(len(scene.players))]),
        )

    @property
    def context(self) -> dict[str, object]:
        """For the whole page."""
        named = {drawing.name_of(type(region)): region for region in self._all()}
        return named | {"plates": self.plates}

    def _all(self) -> list[object]:
        return [*self.frame, *self.small, *self.felt, self.hand, self.actions, *self.plates]

    def since(self, old: Regions | None, language: str) -> str:
        """What a page that shows `old` must be sent."""
        if old is None:
            return "".join([drawing.whole(region, language) for region in self._all()])
        pairs = zip(self.frame + self.small, old.frame + old.small, strict=True)
        parts = [drawing.whole(new, language) for new, was in pairs if new is not was and new != was]
        if self.felt != old.felt:
            parts.append(drawing.felt(old.felt, self.felt, language))
        if self.hand != old.hand:
            parts.append(drawing.hand(old.hand, self.hand, language))
        if self.actions != old.actions:
            parts.append(drawing.actions(old.actions, self.actions, language))
        for new, was in zip(self.plates, old.plates, strict=True):
            if new != was:
                parts.append(drawing.plate(was, new, language))
        return "".join(parts)


class Screen:
    """What one reader has been shown."""

    def __init__(self, reader: Reader, language: str) -> None:
        self.reader, self.language = reader, language
        self.table: TableState | None = None
        self.regions: Regions | None = None

    def assume(self, table: TableState) -> None:
        """The page was rendered in this state."""
        self.table, self.regions = table, Regions.of(table, self.reader)

    def show(self, table: TableState) -> str:
        """The push that brings the page to this state."""
        shown, self.table, reader = self.table, table, self.reader
        if _watches(reader, table) and (shown is None or _watches(reader, shown)):
            self.regions, html = _for_spectators(shown, table, reader.origin, self.language)
            return html
        old = self.regions
        self.regions = Regions.of(table, reader, old.frame if old and _is_one_deal(shown, table) else ())
        return self.regions.since(old, self.language)


def _watches(reader: Reader, table: TableState) -> bool:
    return not (
        reader.user_id and (table.seat_ever_of(reader.user_id) or table.seat_reserved_for(reader.user_id))
    )


def _is_one_deal(before: TableState | None, after: TableState) -> bool:
    """One move apart, in the middle of a deal, with nothing else changed."""
    if before is None or after.seq != before.seq + 1 or _setting_of(before) != _setting_of(after):
        return False
    deal = after.game.in_play
    return bool(deal and deal.history)


@lru_cache(maxsize=64)
def _for_spectators(
    shown: TableState | None, table: TableState, origin: str, language: str
) -> tuple[Regions, str]:
    regions = _seen_by_spectators(table, origin)
    return regions, regions.since(shown and _seen_by_spectators(shown, origin), language)


@lru_cache(maxsize=1024)
def _seen_by_spectators(table: TableState, origin: str) -> Regions:
    return Regions.of(table, Reader(None, origin))
