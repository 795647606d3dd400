"""Reserving a seat for somebody. They accept by `take_seat`."""

from collections.abc import Mapping
from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import clubs
from accounts.friends import may_invite
from accounts.models import Block, User
from core.errors import Refused
from core.limits import Limit, LimitExceeded
from games.tables.domain.commands import Decline, Invite
from games.tables.domain.decisions import decide
from games.tables.domain.state import TableState
from games.tables.models.terms import RESERVED
from games.tables.services import rows
from games.tables.services.store import commit, execute

INVITATIONS = Limit("invitations", count=120, seconds=60 * 60)
INVITATIONS_OF_ONE = Limit("invitations-of-one", count=15, seconds=60 * 60)


def invitee_named(typed: str) -> User:
    name = typed.strip().removeprefix(RESERVED)
    if invitee := User.objects.shown_as(name).first():
        return invitee
    raise Refused(_("No player is called “%(name)s”.") % {"name": name[:40]}, field="seats")


@transaction.atomic
def invite(
    *, table_id: str, user: User, invitee: User, number: int | None = None, is_rematch: bool = False
) -> None:
    """Every way to an invitation leads through these checks."""
    table, now = rows.lock(table_id)
    names = {"name": invitee.display_name}
    if invitee == user:
        raise Refused(_("You cannot invite yourself."), field="seats")
    decision = decide(table, Invite(user.pk, invitee.pk, invitee.username, number, is_rematch), now)
    if not decision.events:
        return
    if table.club_id and not clubs.is_member(user.pk, table.club_id):
        raise Refused(_("Only a member may invite to a club’s table."), field="seats")
    # One answer for a choice and for a block, so that it does not tell which.
    if not may_invite(user, invitee) or Block.objects.between(invitee.pk, table.expected_ids).exists():
        raise Refused(_("%(name)s cannot be invited to this table.") % names, field="seats")
    if table.is_rated and invitee.is_guest:
        raise Refused(_("%(name)s is a guest, and cannot play a rated game.") % names, field="seats")
    INVITATIONS.spend(user.pk)
    INVITATIONS_OF_ONE.spend((user.pk, invitee.pk))
    commit(table, decision)


def invite_again(*, table_id: str, user: User, seats: Mapping[int, int | None]) -> None:
    """For a rematch. The seat of somebody who cannot be invited stays open, and they may still take it."""
    for number, user_id in seats.items():
        if user_id:
            with suppress(Refused, LimitExceeded):
                invitee = User.objects.get(pk=user_id)
                invite(table_id=table_id, user=user, invitee=invitee, number=number, is_rematch=True)


def decline(*, table_id: str, user_id: int | None, is_silent: bool = False) -> TableState:
    return execute(table_id, Decline(user_id, is_silent))
