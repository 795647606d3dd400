"""The table page as small regions, so that a socket can tell which of them changed and push those alone."""

from __future__ import annotations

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

# The regions around the board, which one more move in the same deal does not change.
FRAME = (Stage, Gathering, Leave, Remark, Tempo, PauseButton, PauseRequest)


class Regions(NamedTuple):
    frame: tuple[object, ...]
    facts: tuple[Contract, Seen]
    turn: Turn
    narration: Narration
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
            (Contract.of(scene), Seen.of(scene)),
            Turn.of(reading),
            Narration.of(scene),
            (Middle.of(scene), Taken.of(scene)),
            Hand.of(scene),
            Actions.of(scene),
            tuple([Plate.of(scene, seat) for seat in range(len(scene.players))]),
        )

    @property
    def context(self) -> dict[str, object]:
        """For the whole page."""
        named = {drawing.name_of(type(region)): region for region in self._drawn}
        return named | {"turn": self.turn, "narration": self.narration, "plates": self.plates}

    @property
    def _drawn(self) -> list[object]:
        """Those that have a template."""
        return [*self.frame, *self.facts, *self.felt, self.hand, self.actions, *self.plates]

    def since(self, old: Regions | None, language: str) -> str:
        """What a page that shows `old` must be sent."""
        parts: list[str] = []
        if old is None or self.turn != old.turn:
            parts.append(self.turn.html)
        if old is None or self.narration != old.narration:
            parts.append(self.narration.html_in(language))
        if old is None:
            return "".join(parts + [drawing.whole(region, language) for region in self._drawn])
        if self.frame is not old.frame or self.facts is not old.facts:
            pairs = zip(self.frame + self.facts, old.frame + old.facts, strict=True)
            parts += [drawing.whole(new, language) for new, was in pairs if new is not was and new != was]
        parts.append(drawing.felt(old.felt, self.felt, language))
        if self.hand != old.hand:
            parts.append(drawing.hand(old.hand, self.hand, language))
        if self.actions != old.actions:
            parts.append(drawing.actions(old.actions, self.actions, language))
        for new, was in zip(self.plates, old.plates, strict=True):
            if new is not was:
                parts.append(drawing.plate(was, new, language))
        return "".join(parts)
