"""Making a club, and changing what it says of itself."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import names
from accounts.clubs.access import check_leader, check_may_write
from accounts.clubs.membership import check_room_for
from accounts.events import ClubChanged, ClubFounded
from accounts.guests import NeedsAccount
from accounts.models import Club, Role, User
from accounts.models.clubs import MAX_CLUB_NAME, new_key
from core.errors import Refused
from core.events import emit
from core.limits import Limit

NEW_CLUBS = Limit("new-clubs", count=10, seconds=24 * 60 * 60)


@transaction.atomic
def found(*, owner: User, name: str) -> Club:
    if owner.is_guest:
        raise NeedsAccount(_("A club is made by a registered player. Signing up takes a moment."))
    check_may_write(owner)
    check_room_for(owner)
    club = Club(name=_tidy(name))
    NEW_CLUBS.spend(owner.pk)
    club.save(force_insert=True)
    club.memberships.create(user=owner, role=Role.OWNER)
    emit(ClubFounded(club))
    return club


@transaction.atomic
def edit(
    *,
    club_id: str,
    user: User,
    name: str | None = None,
    notice: str | None = None,
    is_listed: bool | None = None,
) -> None:
    """What is not given stays. The name and the listing are the owner's."""
    own = check_leader(user, club_id)
    if not own.is_owner and (name, is_listed) != (None, None):
        raise Refused(_("Only the club’s owner may do this."))
    if name or notice or is_listed:
        check_may_write(user)
    changes = {"name": None if name is None else _tidy(name), "notice": notice, "is_listed": is_listed}
    Club.objects.filter(pk=club_id).update(**{key: new for key, new in changes.items() if new is not None})
    emit(ClubChanged(club_id))


@transaction.atomic
def replace_invite(*, club_id: str, user: User) -> None:
    check_leader(user, club_id)
    Club.objects.filter(pk=club_id).update(invite=new_key())


def _tidy(typed: str) -> str:
    name = names.tidy_name(typed)
    if not (0 < len(name) <= MAX_CLUB_NAME and name.isprintable()):
        message = _("A club’s name has 1 to %(count)d printable characters.")
        raise Refused(message % {"count": MAX_CLUB_NAME}, field="name")
    return name
