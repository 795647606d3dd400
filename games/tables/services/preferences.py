"""A seat has a copy of those of its player's preferences that the server acts on."""

from accounts.events import PreferencesChanged
from games.tables.domain.commands import Prefer
from games.tables.models import Seat, Status
from games.tables.services.store import execute


def pass_on_preferences(event: PreferencesChanged) -> None:
    """To the games in play. Any other takes its copy as it starts."""
    chosen = event.preferences
    seats = Seat.objects.filter(user=chosen.user_id, left_at=None, table__status=Status.PLAYING)
    outdated = seats.exclude(speed=chosen.speed, plays_forced_cards=chosen.plays_forced_cards)
    for table_id in outdated.order_by("table").values_list("table", flat=True):
        execute(table_id, Prefer(chosen.user_id, chosen.speed, chosen.plays_forced_cards))
