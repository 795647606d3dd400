"""The panel over the felt: the wait for players, a deal's summary, or the result."""

from __future__ import annotations

from typing import NamedTuple

from games.board.deal_end import DealEnd
from games.engine import Verb
from games.tables.domain.reasons import CallOffReason
from games.tables.domain.state import Status
from games.tables.live.screen.pauses import Paused
from games.tables.live.screen.reading import Reading
from games.tables.live.screen.result import Result
from games.tables.live.screen.waiting import Waiting


class Stage(NamedTuple):
    waiting: Waiting | None = None
    paused: Paused | None = None
    deal_end: DealEnd | None = None
    result: Result | None = None
    is_called_off: bool = False
    call_off_reason: str = ""
    purpose: str = ""
    owner_path: str = ""
    follows_a_trick: bool = False
    may_skip: bool = False
    # The id of the table, for a reader who may look back at the deal.
    looks_back_at: str = ""

    @classmethod
    def of(cls, reading: Reading) -> Stage:
        table, scene = reading.table, reading.scene
        if table.status == Status.CANCELLED:
            return cls(
                is_called_off=True,
                call_off_reason=table.call_off_reason,
                purpose=table.purpose,
                owner_path=table.owner_path,
            )
        if scene.view is None:
            return cls(waiting=Waiting.of(reading))
        if table.status == Status.FINISHED:
            follows_a_trick = scene.view.last_verb is Verb.PLAY and not (table.rematch_id or scene.claim)
            return cls(result=Result.of(reading), follows_a_trick=follows_a_trick)
        if paused := Paused.of(reading):
            return cls(paused=paused)
        if deal_end := DealEnd.of(scene):
            may_skip = table.people == [reading.own]
            looks_back_at = table.id if table.seat_that_may_look_back(reading.reader.user_id) else ""
            return cls(
                deal_end=deal_end,
                follows_a_trick=deal_end.follows_a_trick,
                may_skip=may_skip,
                looks_back_at=looks_back_at,
            )
        return cls()

    @property
    def why_called_off(self) -> str:
        return str(CallOffReason(self.call_off_reason).label) if self.call_off_reason else ""
