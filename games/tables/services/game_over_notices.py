"""Telling its players that a game has ended, which overtakes all else that was said of its table."""

from django.urls import reverse

from accounts.friends import presence
from accounts.notifications import Kind, notify, settle
from games.tables.domain.events import CalledOff, TableEvent


def game_ended(event: TableEvent) -> None:
    table, is_called_off = event.table, isinstance(event, CalledOff)
    path = reverse("tables:table", args=[table.id])
    settle(*(kind for kind in Kind if kind != Kind.FINISHED), table_key=table.id)
    # A tournament speaks for the tables that it calls off, and nobody misses a lone game that never was.
    if is_called_off and (table.owner_path or table.is_solo or not table.snapshot):
        return
    for seat in table.people:
        if seat.user_id and not presence.is_looking(seat.user_id, path):
            notify(
                Kind.FINISHED,
                user_id=seat.user_id,
                key=table.id,
                path=path,
                table_key=table.id,
                facts={"is_called_off": True} if is_called_off else {"place": seat.place},
                # A program may finish hundreds of these in a day.
                is_quiet=table.is_solo,
            )
