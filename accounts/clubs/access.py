"""Who may see and do what in a club. To a stranger it does not exist."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import Club, Membership, User
from core.errors import Refused


def membership_of(user_id: int | None, club_id: str) -> Membership:
    """Raises Membership.DoesNotExist."""
    return Membership.objects.of(user_id).select_related("club", "user").get(club=club_id)


def membership_asked_for(request: HttpRequest) -> Membership | None:
    """For a form that makes something in the club that its `?club=` names. A stranger gets 404."""
    if (club_id := request.GET.get("club")) is None:
        return None
    return get_object_or_404(
        Membership.objects.of(request.user.pk), club=club_id if club_id.isalnum() else ""
    )


def is_member(user_id: int | None, club_id: str) -> bool:
    return Membership.objects.of(user_id).filter(club=club_id).exists()


def is_leader(user_id: int | None, club_id: str) -> bool:
    return Membership.objects.of(user_id).leading().filter(club=club_id).exists()


def lock(club_id: str) -> Club:
    """A club is locked last: after any tournament, table or scorepad. New rows may still point to it."""
    return Club.objects.select_for_update(no_key=True).get(pk=club_id)


def check_leader(user: User, club_id: str) -> Membership:
    """Lock the club, so that the role holds until the transaction ends."""
    lock(club_id)
    if not (own := membership_of(user.pk, club_id)).is_leader:
        raise Refused(_("Only the club’s owner and organisers may do this."))
    return own


def check_may_write(author: User) -> None:
    if author.is_muted:
        raise Refused(author.mute_notice)
