"""A table at one moment, as a plain value that travels from the service to the consumers.

It holds the snapshot, so it stays on the server: readers get `view_for`.
"""

from __future__ import annotations

import json
from functools import lru_cache
from typing import NamedTuple

from games.engine import Game, View
from games.tables import snapshots, timing
from games.tables.models import Seat, Status, Table
from games.tables.players import Player


class SeatState(NamedTuple):
    player: Player
    user_id: int | None
    bank: float
    is_away: bool
    has_left: bool
    place: int | None
    rating: str
    rating_change: int | None
    # When somebody who is away loses the seat.
    kept_until: float | None = None
    leave_reason: str = ""

    @classmethod
    def of(cls, seat: Seat) -> SeatState:
        return cls(
            player=seat.player,
            user_id=seat.user_id,
            bank=seat.bank.total_seconds(),
            is_away=bool(seat.away_since),
            has_left=bool(seat.left_at),
            place=seat.place,
            rating=seat.shown_rating,
            rating_change=seat.rating_change,
            kept_until=(seat.away_since + timing.AWAY_LIMIT).timestamp() if seat.away_since else None,
            leave_reason=seat.leave_reason,
        )


class TableState(NamedTuple):
    seats: tuple[SeatState, ...]
    id: str
    status: str
    host_id: int | None
    seq: int
    revision: int
    snapshot: str
    turn_ends: float | None
    rematch_id: str | None
    stake: int
    payout: str
    is_rated: bool
    event_path: str
    is_sealed: bool = False
    casual_reason: str = ""
    call_off_reason: str = ""

    @classmethod
    def of(cls, table: Table) -> TableState:
        return cls(
            seats=tuple(map(SeatState.of, table.roster)),
            id=table.id,
            status=table.status,
            host_id=table.host_id,
            seq=table.seq,
            revision=table.revision,
            snapshot=table.snapshot,
            turn_ends=(table.waiting_since + table.turn_time).timestamp() if table.turn_time else None,
            rematch_id=table.rematch_id,
            stake=table.stake,
            payout=table.payout,
            is_rated=table.is_rated,
            event_path=table.event_path,
            is_sealed=table.is_sealed,
            casual_reason=table.casual_reason,
            call_off_reason=table.call_off_reason,
        )

    def dumps(self) -> str:
        return json.dumps(self)

    @staticmethod
    @lru_cache(maxsize=256)
    def loads(text: str) -> TableState:
        seats, *rest = json.loads(text)
        return TableState(tuple(SeatState(Player(*player), *fields) for player, *fields in seats), *rest)

    @property
    def is_playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def game(self) -> Game | None:
        return snapshots.load(self.snapshot) if self.snapshot else None

    def seat_of(self, user_id: int | None) -> int | None:
        """The seat that this person holds. One who has left is a spectator."""
        for index, seat in enumerate(self.seats):
            if user_id and seat.user_id == user_id and not seat.has_left:
                return index
        return None

    def seat_left_by(self, user_id: int | None) -> int | None:
        left = (index for index, seat in enumerate(self.seats) if seat.has_left and seat.user_id == user_id)
        return next(left, None)

    def view_for(self, user_id: int | None) -> View | None:
        return game.view(self.seat_of(user_id)) if (game := self.game) else None
