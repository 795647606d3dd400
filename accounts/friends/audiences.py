"""Each person chooses who may invite them and see them online. A block, made by either side, overrules it."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q

from accounts.models import Audience, Block, ContactSettings, Follow, User


def may_invite(inviter: User, invitee: User) -> bool:
    return bool(invitable_by(inviter, [invitee.pk]))


def invitable_by(inviter: User, user_ids: Collection[int]) -> set[int]:
    return _admitting(inviter, user_ids, "invited_by")


def visible_to(reader: User, user_ids: Collection[int]) -> set[int]:
    """Those whom the reader may see online."""
    return _admitting(reader, user_ids, "seen_by")


def _admitting(asker: User, user_ids: Collection[int], choice: str) -> set[int]:
    person = OuterRef("pk")

    def has_chosen(audience: Audience) -> Exists:
        return Exists(ContactSettings.objects.filter(user=person, **{choice: audience}))

    admitting = User.objects.filter(
        ~has_chosen(Audience.NOBODY),
        ~has_chosen(Audience.FOLLOWED) | Exists(Follow.objects.filter(follower=person, followed=asker)),
        ~Exists(Block.objects.filter(Q(owner=asker, blocked=person) | Q(owner=person, blocked=asker))),
        ~Exists(User.objects.banned().filter(pk=person)),
        pk__in=user_ids,
        is_active=True,
    )
    return set(admitting.exclude(pk=asker.pk).values_list("pk", flat=True))
