"""The waiting room. What changes as people come is a region of its own, so that a name being typed stays."""

from __future__ import annotations

from typing import NamedTuple

from django.urls import reverse
from django_stubs_ext import StrOrPromise

from games.tables.domain.clock import Clock
from games.tables.domain.state import Readiness, Status
from games.tables.live.screen.reading import Reading
from games.wording.players import Player, level_choices


class Waiting(NamedTuple):
    table_id: str
    link: str
    is_seated: bool
    stake: int
    is_rated: bool
    clock: Clock
    is_in_club: bool

    @classmethod
    def of(cls, reading: Reading) -> Waiting:
        table, reader, own, _scene = reading
        link = reader.origin + reverse("tables:table", args=[table.id])
        return cls(
            table.id, link, own is not None, table.stake, table.is_rated, table.clock, bool(table.club_id)
        )

    @property
    def version(self) -> str:
        """A page keeps the room that it has, with its fields, when a reconnection brings the same one."""
        return "seated" if self.is_seated else "standing"


class Awaited(NamedTuple):
    player: Player
    is_invited: bool


class Gathering(NamedTuple):
    """It holds the room that it is in, so that it is pushed again whenever that is."""

    room: Waiting | None = None
    host: Player | None = None
    open_seats: int = 0
    awaited: tuple[Awaited, ...] = ()
    is_invited: bool = False
    # It differs for each ready check that the reader has yet to answer.
    call: str = ""
    may_fill: bool = False
    is_alone: bool = False

    @classmethod
    def of(cls, reading: Reading) -> Gathering:
        table, reader, own, _scene = reading
        if table.status != Status.WAITING:
            return NOBODY
        called = [seat for seat in table.people if table.is_full and seat.readiness == Readiness.CALLED]
        invited = [seat for seat in table.seats if seat.invitee_id]
        host, reserved = table.seat_of(table.host_id), table.seat_reserved_for(reader.user_id)
        others = [seat for seat in [*called, *invited] if seat not in (own, reserved)]
        return cls(
            room=Waiting.of(reading),
            host=host.player if host else None,
            open_seats=sum(seat.is_open for seat in table.seats),
            awaited=tuple(Awaited(Player(seat.username), seat in invited) for seat in others),
            is_invited=reserved is not None,
            call=table.waiting_since.isoformat() if own in called else "",
            may_fill=own is not None and own == host and not (table.stake or table.is_full),
            is_alone=len(table.people) == 1,
        )

    @property
    def levels(self) -> list[tuple[str, StrOrPromise]]:
        return level_choices()


NOBODY = Gathering()
