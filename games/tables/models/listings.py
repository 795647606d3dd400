"""Tables as lists show them."""

from __future__ import annotations

from typing import NamedTuple

from accounts.models import User
from games.tables.domain import snapshots
from games.tables.models import Seat, Status, Table
from games.wording.conventions import Setting, differences_of


class Listing(NamedTuple):
    table: Table
    seats: list[tuple[Seat, int | None]]
    deal: int | None = None
    is_my_turn: bool = False

    @classmethod
    def of(cls, table: Table, user_id: int | None = None) -> Listing:
        if table.status != Status.PLAYING:
            return cls(table, [(seat, None) for seat in table.roster])
        start, mine = snapshots.start_of(table.snapshot), table.seat_of(user_id)
        seats: list[tuple[Seat, int | None]] = [(seat, start["scores"][seat.index]) for seat in table.roster]
        return cls(table, seats, start["deal"], mine is not None and _waits_for(table, mine))

    @property
    def differences(self) -> list[Setting]:
        return differences_of(self.table.conventions)


def _waits_for(table: Table, seat: Seat) -> bool:
    return not (table.paused_at or seat.premove) and table.game.turn == seat.index


def next_to_move(user_id: int) -> Table | None:
    """Of the games with a clock that wait for this person, the one whose time runs out first."""
    seats = Seat.objects.filter(
        user=user_id, left_at=None, table__status=Status.PLAYING, table__has_clock=True
    )
    in_order = seats.select_related("table").order_by("table__due_at")
    return next((seat.table for seat in in_order if _waits_for(seat.table, seat)), None)


def games_to_resume(user: User) -> list[Listing]:
    """Those that wait for this person come first."""
    tables = Table.objects.live().seating(user).with_roster().order_by("-waiting_since")
    return sorted((Listing.of(table, user.pk) for table in tables), key=lambda each: not each.is_my_turn)


def invitations_of(user: User) -> list[Listing]:
    tables = Table.objects.filter(status=Status.WAITING, seats__invitee=user).with_roster()
    return [Listing.of(table) for table in tables.order_by("-created_at")]
