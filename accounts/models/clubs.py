"""Clubs and their members. Only `accounts.clubs` writes them."""

from __future__ import annotations

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models.users import User

MAX_CLUB_NAME = 60
MAX_CLUB_NOTICE = 500


def new_key() -> str:
    return get_random_string(12, "abcdefghjkmnpqrstuvwxyz23456789")


class Role(models.TextChoices):
    OWNER = "owner", pgettext_lazy("role", "Owner")
    ORGANISER = "organiser", pgettext_lazy("role", "Organiser")
    MEMBER = "member", pgettext_lazy("role", "Member")
    # The row stays, so that the club's link does not let them back in.
    REMOVED = "removed", pgettext_lazy("role", "Removed")


LEADERS = (Role.OWNER, Role.ORGANISER)


class ClubQuerySet(models.QuerySet["Club"]):
    def of(self, user_id: int | None) -> ClubQuerySet:
        return self.filter(pk__in=Membership.objects.of(user_id).values("club"))

    def known_to(self, user_id: int | None) -> ClubQuerySet:
        """Those whose name this person may read."""
        return self.of(user_id) | self.filter(is_listed=True)

    def with_size(self) -> ClubQuerySet:
        """The largest first."""
        size = models.Count("memberships", filter=~Q(memberships__role=Role.REMOVED))
        return self.annotate(size=size).order_by("-size", "pk")


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_key, editable=False)
    name = models.CharField(pgettext_lazy("club", "name"), max_length=MAX_CLUB_NAME)
    notice = models.TextField(pgettext_lazy("club", "notice"), max_length=MAX_CLUB_NOTICE, blank=True)
    is_listed = models.BooleanField(_("show in the list of clubs"), default=False)
    invite = models.CharField(max_length=12, default=new_key, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    objects = ClubQuerySet.as_manager()

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = pgettext_lazy("of players", "clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:club", args=[self.pk])

    @property
    def invite_path(self) -> str:
        return reverse("clubs:join", args=[self.pk], query={"invite": self.invite})

    @property
    def members(self) -> MembershipQuerySet:
        return Membership.objects.current().filter(club=self)


class MembershipQuerySet(models.QuerySet["Membership"]):
    def current(self) -> MembershipQuerySet:
        return self.exclude(role=Role.REMOVED)

    def of(self, user_id: int | None) -> MembershipQuerySet:
        return self.current().filter(user=user_id or 0)

    def leading(self) -> MembershipQuerySet:
        return self.filter(role__in=LEADERS)

    def user_ids(self) -> set[int]:
        return set(self.values_list("user", flat=True))


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=9, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)
    # A calendar program cannot log in. Each member's feed has its own key, which goes when they do.
    feed_key = models.CharField(max_length=12, default=new_key)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="a_member_is_listed_once"),
            models.UniqueConstraint(fields=["club"], condition=Q(role=Role.OWNER), name="one_owner_a_club"),
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} in club {self.club_id}"

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    @property
    def is_leader(self) -> bool:
        return self.role in LEADERS

    def outranks(self, other: Membership) -> bool:
        return self != other and (self.is_owner or (self.is_leader and not other.is_leader))
