"""People to play with, and where they are now, as far as the reader may know."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import Exists, Max, OuterRef
from django.urls import reverse

from accounts.friends import invitable_by, presence, visible_to
from accounts.models import Block, User
from games.tables.models import LIVE, Seat, Status, Table

RECENT_TABLES = 100
MOST_RECENT_PEOPLE = 12


class Friend(NamedTuple):
    user: User
    is_followed: bool
    is_online: bool
    is_playing: bool
    # None for a table by link too, whose id is its only key.
    table_id: str | None
    is_invitable: bool


def followed_by(reader: User) -> list[Friend]:
    """The online ones first."""
    users = User.objects.filter(pk__in=reader.follows.values("followed"), is_active=True)
    friends = _as_seen_by(reader, list(users.order_by("name_key")), is_followed=True)
    return sorted(friends, key=lambda friend: not friend.is_online)


def last_played_with(reader: User) -> list[Friend]:
    """The latest first, but for those whom the reader follows."""
    own = reader.seats.filter(table__status__in=[Status.PLAYING, Status.FINISHED]).order_by("-pk")
    company = User.objects.filter(
        ~Exists(Block.objects.filter(owner=reader, blocked=OuterRef("pk"))),
        ~Exists(reader.follows.filter(followed=OuterRef("pk"))),
        seats__table__in=own.values("table")[:RECENT_TABLES],
        is_active=True,
    ).exclude(pk=reader.pk)
    latest = company.annotate(met_at=Max("seats__table__created_at")).order_by("-met_at", "name_key")
    return _as_seen_by(reader, list(latest[:MOST_RECENT_PEOPLE]), is_followed=False)


def people_to_invite(inviter: User) -> list[Friend]:
    return [each for each in (*followed_by(inviter), *last_played_with(inviter)) if each.is_invitable]


def friend_of(reader: User, player: User) -> Friend:
    return _as_seen_by(reader, [player], is_followed=reader.follows.filter(followed=player).exists())[0]


def _as_seen_by(reader: User, users: Sequence[User], *, is_followed: bool) -> list[Friend]:
    user_ids = [user.pk for user in users]
    online = visible_to(reader, presence.online_among(user_ids))
    invitable, tables = invitable_by(reader, user_ids), _tables_of(online)
    shown = _shown_to(reader, tables.values())
    return [
        Friend(
            user=user,
            is_followed=is_followed,
            is_online=user.pk in online,
            is_playing=user.pk in tables,
            table_id=tables[user.pk] if tables.get(user.pk) in shown else None,
            is_invitable=user.pk in invitable,
        )
        for user in users
    ]


def _tables_of(user_ids: Iterable[int]) -> dict[int, str]:
    """The table that each has in sight or, for one with no page in sight, where play was latest."""
    seats = Seat.objects.filter(user__in=user_ids, left_at=None, table__status__in=LIVE)
    return {
        user_id: table_id
        for user_id, table_id in seats.order_by("table__waiting_since").values_list("user", "table")
        if presence.is_looking(user_id, reverse("tables:table", args=[table_id]))
        or not presence.is_looking(user_id)
    }


def _shown_to(reader: User, table_ids: Iterable[str]) -> set[str]:
    tables = Table.objects.filter(pk__in=list(table_ids))
    shown = tables.filter(is_public=True, is_sealed=False) | tables.filter(seats__user=reader)
    return set(shown.values_list("pk", flat=True))
