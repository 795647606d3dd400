"""A club's notifications. Their keys begin with its id, so that they leave with a member."""

from collections.abc import Collection
from datetime import datetime

from accounts.models import Club, Notification
from accounts.notifications import Kind, notify_all
from accounts.notifications.services import withdraw_these


def tell(
    club: Club,
    user_ids: Collection[int],
    occasion: str,
    *,
    kind: Kind = Kind.CLUB,
    path: str = "",
    table_key: str = "",
    sender_id: int | None = None,
    until: datetime | None = None,
    **facts: object,
) -> None:
    notify_all(
        kind,
        user_ids=user_ids,
        key=f"{club.pk}:{occasion}",
        path=path or club.get_absolute_url(),
        table_key=table_key,
        sender_id=sender_id,
        until=until,
        facts={"club": club.name, **facts},
    )


def take_back(club_id: str, occasion: str = "", *, user_ids: Collection[int]) -> None:
    withdraw_these(Notification.objects.filter(user__in=user_ids, key__startswith=f"{club_id}:{occasion}"))
