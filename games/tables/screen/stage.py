"""The panel over the felt: the wait for players, a deal's summary, or the result."""

from __future__ import annotations

from typing import NamedTuple

from django.urls import reverse
from django_stubs_ext import StrOrPromise

from games.engine import Card, Outcome, Phase, Verb
from games.tables.models import CallOffReason, Status
from games.tables.players import Player, level_choices
from games.tables.screen.result import Result
from games.tables.screen.scene import Scene
from games.tables.screen.scoresheet import Row, row_of


class Waiting(NamedTuple):
    table_id: str
    link: str
    open_seats: int
    is_seated: bool
    is_host: bool
    is_alone: bool
    stake: int
    is_rated: bool

    @classmethod
    def of(cls, scene: Scene) -> Waiting:
        table = scene.table
        return cls(
            table_id=table.id,
            link=scene.reader.origin + reverse("tables:table", args=[table.id]),
            open_seats=sum(not (player.username or player.bot) for player in scene.players),
            is_seated=scene.seat is not None,
            is_host=scene.seat is not None and scene.reader.user_id == table.host_id,
            is_alone=sum(bool(player.username) for player in scene.players) == 1,
            stake=table.stake,
            is_rated=table.is_rated,
        )

    @property
    def levels(self) -> list[tuple[str, StrOrPromise]]:
        return level_choices()


class Summary(NamedTuple):
    outcome: Outcome
    players: tuple[Player, ...]

    @property
    def row(self) -> Row:
        return row_of(self.outcome, self.players)


class Redeal(NamedTuple):
    player: Player
    hand: tuple[Card, ...]
    talon: tuple[Card, ...]


class Stage(NamedTuple):
    waiting: Waiting | None = None
    summary: Summary | None = None
    redeal: Redeal | None = None
    result: Result | None = None
    is_called_off: bool = False
    call_off_reason: str = ""
    event_path: str = ""
    follows_a_trick: bool = False
    may_skip: bool = False

    @classmethod
    def of(cls, scene: Scene) -> Stage:
        table, view = scene.table, scene.view
        if table.status == Status.CANCELLED:
            return cls(is_called_off=True, call_off_reason=table.call_off_reason, event_path=table.event_path)
        if view is None:
            return cls(waiting=Waiting.of(scene))
        follows_a_trick = view.last_verb is Verb.PLAY
        if table.status == Status.FINISHED:
            return cls(result=Result.of(scene), follows_a_trick=follows_a_trick and not table.rematch_id)
        if view.phase is not Phase.OVER or view.last_mover is None:
            return cls()
        people = [index for index, seat in enumerate(table.seats) if seat.user_id and not seat.has_left]
        may_skip = people == [scene.seat]
        if scene.outcome:
            summary = Summary(scene.outcome, scene.players)
            return cls(summary=summary, follows_a_trick=follows_a_trick, may_skip=may_skip)
        # Before the give, only a poor talon can be the ground for a redeal.
        talon = tuple(view.talon) if len(set(view.hand_sizes) - {0}) > 1 and not view.trick else ()
        return cls(
            redeal=Redeal(scene.players[view.last_mover], tuple(view.redeal_hand), talon), may_skip=may_skip
        )

    @property
    def why_called_off(self) -> str:
        return str(CallOffReason(self.call_off_reason).label) if self.call_off_reason else ""
