"""One reader's look at a table: the board's scene, and what the table adds to it."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.board.scene import Scene, Sitter
from games.tables.domain.reasons import LeaveReason
from games.tables.domain.state import SeatState, TableState
from games.tables.domain.timing import AWAY_LIMIT

HAS_LEFT = _("You have left this game.")


class Reader(NamedTuple):
    user_id: int | None
    origin: str


class Reading(NamedTuple):
    """`table` comes without its snapshot and its secret. `own` is the reader's seat, even if they left it."""

    table: TableState
    reader: Reader
    own: SeatState | None
    scene: Scene

    @classmethod
    def of(cls, table: TableState, reader: Reader) -> Reading:
        game, own = table.game, table.seat_ever_of(reader.user_id)
        seat = own.number if own and not own.left_at else None
        scene = Scene(
            sitters=_sitters(table.seats),
            seat=seat,
            view=game.view(seat) if game.deals else None,
            outcome=game.sheet[-1] if game.sheet else None,
            is_live=table.is_playing,
            why_watching=_why_left(own) if own and own.left_at else "",
        )
        return cls(table._replace(snapshot="", secret=""), reader, own, scene)


@lru_cache(maxsize=2048)
def _sitters(seats: tuple[SeatState, ...]) -> tuple[Sitter, ...]:
    """They seldom change from one move to the next."""
    return tuple(
        Sitter(
            seat.player,
            seat.shown_rating,
            has_left=seat.left_at is not None,
            kept_until=f"{(seat.away_since + AWAY_LIMIT).timestamp():.0f}" if seat.away_since else "",
        )
        for seat in seats
    )


def _why_left(seat: SeatState) -> StrOrPromise:
    return LeaveReason(seat.leave_reason).label if seat.leave_reason else HAS_LEFT
