"""What one reader of a table has been shown, and the push that brings their page to the next state."""

from __future__ import annotations

from operator import attrgetter
from typing import ClassVar

from games.tables.domain.state import TableState

from .plain_cards import PlainCard
from .reading import Reader
from .regions import Regions

__all__ = ["Reader", "Regions", "Screen"]

MOVE_FIELDS = {"snapshot", "seq", "revision", "waiting_since", "due_at"}
_setting_of = attrgetter(*(name for name in TableState._fields if name not in MOVE_FIELDS))


class Screen:
    def __init__(self, reader: Reader, language: str) -> None:
        self.reader, self.language = reader, language
        self.table: TableState | None = None
        self.regions: Regions | None = None
        self.is_watching = True

    def assume(self, table: TableState) -> None:
        """The page was rendered in this state."""
        is_watching = self.reader.user_id not in table.expected_ids
        self.table, self.regions, self.is_watching = table, self._made_anew(table), is_watching

    def show(self, table: TableState) -> str:
        step = Step.between(self.table, table)
        is_watching = self.is_watching if step.is_one_move else self.reader.user_id not in table.expected_ids
        if is_watching and self.is_watching:
            if (gallery := (self.reader.origin, self.language)) not in step.for_spectators:
                step.for_spectators[gallery] = self._after(step)
            regions, html = step.for_spectators[gallery]
        else:
            regions, html = self._after(step)
        self.table, self.regions, self.is_watching = table, regions, is_watching
        return html

    def _after(self, step: Step) -> tuple[Regions, str]:
        old, table, card = self.regions, step.after, step.plain_card
        new = old and card and card.added_to(old, table.seat_ever_of(self.reader.user_id))
        new = new or self._made_anew(table, old.frame if old and step.is_one_move else ())
        return new, new.since(old, self.language)

    def _made_anew(self, table: TableState, frame: tuple[object, ...] = ()) -> Regions:
        """All spectators are one reader."""
        user_id, origin = self.reader
        return Regions.of(table, Reader(user_id if user_id in table.expected_ids else None, origin), frame)


class Step:
    """A table's change, with all that its readers share. They hear of it one after another."""

    latest: ClassVar[Step | None] = None

    def __init__(self, before: TableState | None, after: TableState) -> None:
        self.before, self.after = before, after
        # In the middle of a deal, and with nothing else changed.
        self.is_one_move = (
            before is not None
            and after.seq == before.seq + 1
            and _setting_of(before) == _setting_of(after)
            and bool((deal := after.game.in_play) and deal.history)
        )
        self.plain_card = PlainCard.of(after) if self.is_one_move else None
        self.for_spectators: dict[tuple[str, str], tuple[Regions, str]] = {}

    @classmethod
    def between(cls, before: TableState | None, after: TableState) -> Step:
        step = cls.latest
        if step is None or step.after is not after or (step.before is not before and step.before != before):
            step = cls.latest = cls(before, after)
        return step
