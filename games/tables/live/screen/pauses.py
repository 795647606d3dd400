"""Pausing: the button, somebody's request, and the panel over a paused game."""

from __future__ import annotations

from datetime import datetime
from typing import NamedTuple

from games.tables.domain.timing import PAUSE_LIMIT
from games.tables.live.screen.reading import Reading
from games.wording.players import Player


class PauseButton(NamedTuple):
    """A game with no clock needs none."""

    is_offered: bool = False
    needs_agreement: bool = False

    @classmethod
    def of(cls, reading: Reading) -> PauseButton:
        table, own = reading.table, reading.own
        if own is None or own.left_at or own.has_asked or not (table.is_running and table.has_clock):
            return cls()
        return cls(table.policy.allows_pauses, len(table.people) > 1 and not table.is_friendly)


class PauseRequest(NamedTuple):
    askers: tuple[Player, ...] = ()
    has_asked: bool = False

    @classmethod
    def of(cls, reading: Reading) -> PauseRequest:
        table, own = reading.table, reading.own
        if own is None or own.left_at or not table.is_running:
            return cls()
        return cls(tuple([seat.player for seat in table.people if seat.has_asked]), own.has_asked)

    @property
    def names(self) -> str:
        return ", ".join(player.label for player in self.askers)


class Paused(NamedTuple):
    # Each person, and whether they are ready to go on.
    people: tuple[tuple[Player, bool], ...]
    called_off_at: datetime
    is_seated: bool
    has_asked: bool
    is_friendly: bool

    @classmethod
    def of(cls, reading: Reading) -> Paused | None:
        table, own = reading.table, reading.own
        if not (table.is_playing and table.paused_at):
            return None
        return cls(
            people=tuple((seat.player, seat.has_asked) for seat in table.people),
            called_off_at=table.paused_at + PAUSE_LIMIT,
            is_seated=reading.scene.seat is not None,
            has_asked=own is not None and own.has_asked,
            is_friendly=table.is_friendly,
        )
