"""Calling a live table off from outside: it counts for nobody, and the stakes go back.

A tournament finds its table called off at its next look, and has the game played again.
"""

from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from games.tables.models import LIVE, Table
from games.tables.services.changes import lock, save
from games.tables.services.ending import call_off

# Higher apps add the interests that a person may have in a table without sitting at it.
INTERESTS: set[Callable[[User, Table], bool]] = set()


@transaction.atomic
def void_table(*, table_id: str) -> bool:
    """False if it was over already."""
    table = lock(table_id)
    if table.status not in LIVE:
        return False
    call_off(table)
    save(table)
    return True


@transaction.atomic
def void_as_moderator(*, moderator: User, table: Table, reason: str) -> None:
    sits_there = table.seats.filter(user=moderator).exists()
    has_interest = sits_there or any(interest(moderator, table) for interest in INTERESTS)
    sanctions.check_impartial(moderator, has_interest=has_interest)
    if not void_table(table_id=table.pk):
        raise ValidationError(_("This table is over already."))
    sanctions.note_void(moderator=moderator, table_key=table.pk, reason=reason)
