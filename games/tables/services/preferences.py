"""A seat has a copy of those of its player's preferences that the server acts on."""

from collections.abc import Sequence

from accounts.events import PreferencesChanged
from accounts.models import Preferences
from games.tables.domain.commands import Prefer
from games.tables.domain.state import SeatState, TableState
from games.tables.models import Seat, Status
from games.tables.services.store import execute


def with_preferences(tables: Sequence[TableState]) -> list[TableState]:
    """As tables start. Their first `due_at` is not corrected, since the alarm goes by the seats."""
    chosen = Preferences.objects.in_bulk([seat.user_id for table in tables for seat in table.people])

    def preferring(seat: SeatState) -> SeatState:
        own = chosen.get(seat.user_id)
        return seat._replace(speed=own.speed, plays_forced_cards=own.plays_forced_cards) if own else seat

    return [table._replace(seats=tuple(map(preferring, table.seats))) for table in tables]


def pass_on_preferences(event: PreferencesChanged) -> None:
    """To the games in play. Any other takes its copy as it starts."""
    chosen = event.preferences
    seats = Seat.objects.filter(user=chosen.user_id, left_at=None, table__status=Status.PLAYING)
    outdated = seats.exclude(speed=chosen.speed, plays_forced_cards=chosen.plays_forced_cards)
    for table_id in outdated.order_by("table").values_list("table", flat=True):
        execute(table_id, Prefer(chosen.user_id, chosen.speed, chosen.plays_forced_cards))
