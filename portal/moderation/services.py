"""The moderators' actions that reach beyond an account."""

from datetime import datetime

from accounts import sanctions
from accounts.models import User
from games.tables.models import Table
from portal.leaving import leave_everything


def set_ban(*, moderator: User, player: User, until: datetime | None, reason: str) -> None:
    # A ban makes a leaver, whose stake and rating go to those who stay.
    shared_tables = Table.objects.live().seating(player).seating(moderator)
    sanctions.check_impartial(moderator, has_interest=bool(until) and shared_tables.exists())
    sanctions.set_ban(moderator=moderator, player=player, until=until, reason=reason)
    if until:
        leave_everything(user=player, until=until)
