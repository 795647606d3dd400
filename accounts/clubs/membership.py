"""Joining a club, leaving it, and the passing of its roles. A club with members always has an owner."""

from django.db import transaction
from django.db.models import Case, When
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.clubs.access import check_leader, lock
from accounts.clubs.telling import take_back, tell
from accounts.events import ClubChanged
from accounts.models import Block, Club, Membership, Role, User
from accounts.models.clubs import new_key
from accounts.notifications import ClubNews
from core.errors import Refused
from core.events import emit
from core.limits import Limit

MAX_MEMBERS = 500
MAX_CLUBS = 20
JOININGS = Limit("club-joinings", count=30, seconds=60 * 60)
ROLE_CHANGES = Limit("club-roles", count=60, seconds=60 * 60)


def opens(club: Club, invite: str) -> bool:
    return club.is_listed or constant_time_compare(invite, club.invite)


@transaction.atomic
def join(*, club_id: str, user: User, invite: str = "") -> Club:
    """Asking twice gives one membership. A wrong invite raises Club.DoesNotExist, as a wrong id does."""
    club = lock(club_id)
    if club.members.filter(user=user).exists():
        return club
    if not opens(club, invite):
        raise Club.DoesNotExist
    JOININGS.spend(user.pk)
    admit(club, user)
    return club


def admit(club: Club, user: User) -> None:
    """Every way into a club leads through these checks. The caller has locked it."""
    owners = club.members.filter(role=Role.OWNER).user_ids()
    if club.memberships.filter(user=user).exists() or Block.objects.between(user.pk, owners).exists():
        raise Refused(_("You cannot join this club."))
    if club.members.count() >= MAX_MEMBERS:
        raise Refused(_("A club holds at most %(count)d members.") % {"count": MAX_MEMBERS})
    check_room_for(user)
    club.memberships.create(user=user)
    emit(ClubChanged(club.pk))


def check_room_for(user: User) -> None:
    if Membership.objects.of(user.pk).count() >= MAX_CLUBS:
        raise Refused(_("You may be in %(count)d clubs. Leave one first.") % {"count": MAX_CLUBS})


@transaction.atomic
def leave(*, club_id: str, user: User) -> None:
    club = lock(club_id)
    if own := club.members.filter(user=user).first():
        own.delete()
        take_back(club_id, user_ids=[user.pk])
        if own.is_owner:
            _pass_on(club)
        emit(ClubChanged(club_id))


@transaction.atomic
def remove(*, club_id: str, user: User, member_id: int) -> None:
    own = check_leader(user, club_id)
    if (member := own.club.members.filter(user=member_id).first()) is None:
        return
    if not own.outranks(member):
        raise Refused(_("Only the club’s owner may remove an organiser, and nobody the owner."))
    take_back(club_id, user_ids=[member_id])
    _give_role(member, Role.REMOVED)


@transaction.atomic
def readmit(*, club_id: str, user: User, member_id: int) -> None:
    """Somebody who was removed may use the link again."""
    check_leader(user, club_id).club.memberships.filter(user=member_id, role=Role.REMOVED).delete()


@transaction.atomic
def set_role(*, club_id: str, user: User, member_id: int, role: Role) -> None:
    """An owner who hands the club on becomes an organiser."""
    own = check_leader(user, club_id)
    member = own.club.members.select_related("user").filter(user=member_id).first()
    if member is None:
        raise Refused(_("This player is no longer in the club."))
    if member.role == role:
        return
    if not own.is_owner or member == own:
        raise Refused(_("Only the club’s owner may do this."))
    if member.user.is_guest:
        raise Refused(_("A guest cannot lead a club. Ask them to sign up."))
    ROLE_CHANGES.spend(user.pk)
    if role == Role.OWNER:
        own.role = Role.ORGANISER
        own.save()
    _give_role(member, role)


def _give_role(member: Membership, role: Role) -> None:
    member.role = role
    member.save()
    path = reverse("clubs:clubs") if role == Role.REMOVED else ""
    tell(member.club, [member.user_id], f"role:{new_key()}", path=path, news=ClubNews(role))
    emit(ClubChanged(member.club_id))


def _pass_on(club: Club) -> None:
    """To an organiser, or else a registered member, or else a guest: of each, whoever joined first."""
    in_line = club.members.order_by(
        Case(When(user__in=User.objects.banned(), then=1), default=0),
        Case(When(role=Role.ORGANISER, then=0), default=1),
        "user__is_guest",
        "joined_at",
    )
    if heir := in_line.first():
        _give_role(heir, Role.OWNER)
    else:
        # Its games stay closed to strangers, so the row stays, with no words and no way in.
        club.name, club.notice, club.is_listed, club.invite = "", "", False, new_key()
        club.save()


def move_memberships(*, guest: User, account: User) -> None:
    """For a guest who has logged in. Where both belong, the account's place stands."""
    for club_id in guest.memberships.order_by("club").values_list("club", flat=True):
        with transaction.atomic():
            club = lock(club_id)
            if not club.memberships.filter(user=account).exists():
                club.memberships.filter(user=guest).update(user=account)
            leave(club_id=club_id, user=guest)
            club.memberships.filter(user=guest).delete()


def forget_memberships(*, user: User) -> None:
    """For an account that is being deleted."""
    for club_id in user.memberships.order_by("club").values_list("club", flat=True):
        leave(club_id=club_id, user=user)
    user.memberships.all().delete()
