"""One reader's look at a table: the board's scene, and what the table adds to it."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.board.scene import Claim, Scene, Sitter
from games.engine import Card, Move, premoves
from games.tables.domain import wishes
from games.tables.domain.reasons import LeaveReason
from games.tables.domain.state import SeatState, TableState
from games.tables.domain.timing import AWAY_LIMIT
from games.wording.players import Player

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
        view = game.view(seat) if game.deals else None
        premove = Move.parse(own.premove) if own and own.premove and seat is not None else None
        if view and view.legal and (table.paused_at or premove):
            view = replace(view, legal=())
        is_to_move = bool(view and view.legal) and table.is_playing
        is_waiting = own is not None and table.is_running and not (is_to_move or own.is_automatic)
        scene = Scene(
            sitters=_sitters(table.seats, keeps_seats=table.is_friendly),
            seat=seat,
            view=view,
            outcome=game.sheet[-1] if game.sheet else None,
            is_live=table.is_playing,
            why_watching=_why_left(own) if own and own.left_at else "",
            is_paused=table.is_paused,
            may_premove=is_waiting and view is not None and bool(premoves.meaning(view)),
            may_finish=is_to_move and len(wishes.claim_of(table)) > 1,
            premove=premove,
            plays_itself=is_to_move and wishes.wished_move(table) is not None,
            next_game=reverse("tables:next")
            if is_waiting and table.has_clock and table.clock.is_slow
            else "",
            claim=_claim(table.seats) if game.sheet else None,
        )
        return cls(table._replace(snapshot="", secret=""), reader, own, scene)


@lru_cache(maxsize=2048)
def _sitters(seats: tuple[SeatState, ...], *, keeps_seats: bool) -> tuple[Sitter, ...]:
    """They seldom change from one move to the next."""
    return tuple(
        Sitter(
            Player(seat.username) if seat.invitee_id else seat.player,
            seat.shown_rating,
            is_vacant=seat.is_vacant,
            has_left=seat.left_at is not None,
            is_away=seat.away_since is not None,
            kept_until="" if keeps_seats else _kept_until(seat),
        )
        for seat in seats
    )


def _kept_until(seat: SeatState) -> str:
    return f"{(seat.away_since + AWAY_LIMIT).timestamp():.0f}" if seat.away_since else ""


def _claim(seats: tuple[SeatState, ...]) -> Claim | None:
    claims = (Claim(seat.player, tuple(map(Card.parse, seat.claim.split()))) for seat in seats if seat.claim)
    return next(claims, None)


def _why_left(seat: SeatState) -> StrOrPromise:
    return LeaveReason(seat.leave_reason).label if seat.leave_reason else HAS_LEFT
