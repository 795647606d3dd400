"""The moderators' actions that reach beyond an account."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from games.tables import services as tables
from games.tables.models import Table
from portal.leaving import leave_everything


def set_ban(*, moderator: User, player: User, until: datetime | None, reason: str) -> None:
    sanctions.set_ban(moderator=moderator, player=player, until=until, reason=reason)
    if until:
        leave_everything(user=player, until=until)


@transaction.atomic
def void_table(*, moderator: User, table: Table, reason: str) -> None:
    if table.seats.filter(user=moderator).exists():
        raise ValidationError(_("This concerns you, so another moderator must decide it."))
    if not tables.void_table(table_id=table.pk):
        raise ValidationError(_("This table is over already."))
    sanctions.note_void(moderator=moderator, table_key=table.pk, reason=reason)
