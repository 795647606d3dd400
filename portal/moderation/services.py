"""The moderators' actions that reach beyond an account."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from core.errors import Refused
from games.tables import services as tables
from games.tables.models import Table
from games.tournaments import services as tournaments
from games.tournaments.models import Match, Tournament
from portal.leaving import leave_everything


def set_mute(*, moderator: User, player: User, until: datetime | None, reason: str) -> None:
    # A mute closes its organiser's paid tournaments to new rivals.
    organised = Tournament.objects.entered_by(moderator).filter(organiser=player, fee__gt=0)
    sanctions.check_impartial(moderator, has_interest=bool(until) and organised.exists())
    sanctions.set_mute(moderator=moderator, player=player, until=until, reason=reason)


def set_ban(*, moderator: User, player: User, until: datetime | None, reason: str) -> None:
    # A ban makes a leaver, whose stake, rating and prize go to those who stay.
    shared_tables = Table.objects.live().seating(player).seating(moderator)
    shared_tournaments = Tournament.objects.entered_by(moderator).filter(
        Q(entries__user=player) | Q(organiser=player)
    )
    has_interest = bool(until) and (shared_tables.exists() or shared_tournaments.exists())
    sanctions.check_impartial(moderator, has_interest=has_interest)
    sanctions.set_ban(moderator=moderator, player=player, until=until, reason=reason)
    if until:
        leave_everything(user=player, until=until)


def void(*, moderator: User, table: Table, reason: str) -> None:
    """A tournament's table is seated again at once, so that the moderator's next page can say so."""
    has_entered = Tournament.objects.entered_by(moderator).filter(matches__table=table).exists()
    sanctions.check_impartial(
        moderator, has_interest=has_entered or table.seats.filter(user=moderator).exists()
    )
    with transaction.atomic():
        if not tables.void_table(table_id=table.pk):
            raise Refused(_("This table is over already."))
        sanctions.note_void(moderator=moderator, table_key=table.pk, reason=reason)
    if match := Match.objects.filter(table=table).first():
        tournaments.advance(tournament_id=match.tournament_id)
