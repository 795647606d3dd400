"""Notifications that lead to a table."""

from collections.abc import Iterable
from datetime import datetime

from django.urls import reverse

from accounts.friends import presence
from accounts.notifications import Kind, notify
from games.tables.domain.state import SeatState, TableState


def tell(
    kind: Kind,
    table: TableState,
    user_id: int | None,
    *,
    sender_id: int | None = None,
    until: datetime | None = None,
    is_quiet: bool = False,
    **facts: object,
) -> None:
    """Once for each change of the table."""
    if user_id:
        notify(
            kind,
            user_id=user_id,
            key=f"{table.id}:{table.revision}",
            path=_path(table),
            table_key=table.id,
            sender_id=sender_id,
            until=until,
            facts=facts,
            is_quiet=is_quiet,
        )


def elsewhere(table: TableState, seats: Iterable[SeatState]) -> list[SeatState]:
    """The seats of those who do not have the table in sight."""
    return [seat for seat in seats if seat.user_id and not presence.is_looking(seat.user_id, _path(table))]


def _path(table: TableState) -> str:
    return reverse("tables:table", args=[table.id])
