"""Taking a person out of play, so that nobody waits for them: for a ban, and for a deleted account."""

from contextlib import suppress
from datetime import datetime

from django.db.models import Q

from accounts.models import User
from core.errors import Refused
from games.lobby.matching import stop_seeking
from games.lobby.standing_by import stand_down
from games.tables import services as tables
from games.tables.models import Table
from games.tournaments import services as tournaments
from games.tournaments.models import LIVE, Tournament


def leave_everything(*, user: User, until: datetime) -> None:
    """Leave the queue, all tables, and the tournaments that may start before `until`, on the usual terms.

    Call it outside a transaction: one for all would lock tables, accounts and ratings in no order.
    """
    stop_seeking(user=user)
    stand_down(user=user)
    entries = user.tournament_entries.filter(has_withdrawn=False, is_removed=False)
    entered = Tournament.objects.filter(status__in=LIVE, pk__in=entries.values("tournament"))
    missed = entered.filter(Q(starts_at=None) | Q(starts_at__lt=until) | Q(started_at__isnull=False))
    # Either may end between being listed and being locked.
    for tournament in missed.order_by("pk"):
        with suppress(Refused):
            tournaments.withdraw(tournament_id=tournament.pk, user_id=user.pk)
    for table in Table.objects.live().seating(user).order_by("pk"):
        with suppress(Refused):
            tables.leave_table(table_id=table.pk, user_id=user.pk)
    for seat in user.invitations.order_by("table"):
        tables.decline(table_id=seat.table_id, user_id=user.pk, is_silent=True)
