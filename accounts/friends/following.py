"""Following is one-sided, and the followed person is not told."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.events import PlayerBlocked
from accounts.models import Block, ContactSettings, Follow, User
from core.errors import Refused
from core.limits import Limit

MAX_FOLLOWS = 200
FOLLOWINGS = Limit("followings", count=120, seconds=60 * 60)


@transaction.atomic
def follow(*, follower: User, player: User) -> None:
    if follower == player:
        raise Refused(_("You cannot follow yourself."))
    if not player.is_active or Block.objects.between(follower.pk, [player.pk]).exists():
        raise Refused(_("You cannot follow this player."))
    if follower.follows.exclude(followed=player).count() >= MAX_FOLLOWS:
        raise Refused(_("You may follow %(count)d players. Unfollow one first.") % {"count": MAX_FOLLOWS})
    FOLLOWINGS.spend(follower.pk)
    follower.follows.get_or_create(followed=player)


def unfollow(*, follower: User, player: User) -> None:
    follower.follows.filter(followed=player).delete()


def unfollow_blocked(event: PlayerBlocked) -> None:
    unfollow(follower=event.owner, player=event.blocked)
    unfollow(follower=event.blocked, player=event.owner)


@transaction.atomic
def move_friends(*, guest: User, account: User) -> None:
    """For a guest who has logged in, after their blocks have moved. The account's own settings stand."""
    follows = Follow.objects.filter(Q(follower=guest) | Q(followed=guest))
    for pair in follows.values_list("follower", "followed"):
        follower, followed = (account.pk if pk == guest.pk else pk for pk in pair)
        if follower != followed and not Block.objects.between(follower, [followed]).exists():
            Follow.objects.get_or_create(follower_id=follower, followed_id=followed)
    follows.delete()
    if not ContactSettings.objects.filter(user=account).exists():
        ContactSettings.objects.filter(user=guest).update(user=account)
    ContactSettings.objects.filter(user=guest).delete()


def forget_friends(*, user: User) -> None:
    """For an account that is being deleted."""
    Follow.objects.filter(Q(follower=user) | Q(followed=user)).delete()
    ContactSettings.objects.filter(user=user).delete()
