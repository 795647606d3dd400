"""Making and ending notifications. Call these inside the transaction that gives the cause."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta
from typing import NotRequired, TypedDict, Unpack

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts import alerts
from accounts.alerts import Alert
from accounts.events import PlayerBlocked
from accounts.models import Notification, User
from accounts.models.notifications import NotificationQuerySet
from accounts.notifications import delivery

Kind = Notification.Kind

LIFETIMES = {
    Kind.INVITED: timedelta(days=1),
    Kind.DECLINED: timedelta(hours=12),
    Kind.UNSEATED: timedelta(hours=12),
    Kind.STARTED: timedelta(days=1),
    Kind.TURN: timedelta(days=3),
    Kind.PAUSED: timedelta(days=3),
    Kind.RESUMED: timedelta(days=1),
    Kind.FINISHED: timedelta(days=1),
    Kind.ROUND: timedelta(hours=4),
    Kind.TOURNAMENT: timedelta(days=1),
    Kind.SEEKING: timedelta(minutes=5),
    Kind.CLUB_GAME: timedelta(minutes=30),
    Kind.MEETING: timedelta(hours=1),
    Kind.CLUB: timedelta(days=3),
}


class Call(TypedDict):
    """`wording` shows which facts each kind takes."""

    key: str
    path: str
    table_key: NotRequired[str]
    sender_id: NotRequired[int | None]
    facts: NotRequired[Mapping[str, object] | None]
    until: NotRequired[datetime | None]


def notify(kind: Kind, *, user_id: int, is_quiet: bool = False, **call: Unpack[Call]) -> None:
    """Call a person to the page at `path`, once for each kind and key.

    A quiet notification is shown on the portal's pages, but neither pushed nor mailed.
    """
    notify_each(kind, {user_id: call}, is_quiet=is_quiet)


def notify_all(kind: Kind, *, user_ids: Collection[int], **call: Unpack[Call]) -> None:
    notify_each(kind, dict.fromkeys(user_ids, call))


@transaction.atomic(savepoint=False)
def notify_each(kind: Kind, calls: Mapping[int, Call], *, is_quiet: bool = False) -> None:
    """Each person has a call of their own, and a crowd takes no more queries than one of them."""
    alike = Notification.objects.filter(kind=kind, key__in={call["key"] for call in calls.values()})
    told = set(alike.filter(user__in=calls).values_list("user", "key"))
    if untold := sorted(user_id for user_id, call in calls.items() if (user_id, call["key"]) not in told):
        new = [_drafted(kind, user_id, calls[user_id]) for user_id in untold]
        Notification.objects.bulk_create(new, ignore_conflicts=True)
        _tell_pages(untold)
        if not is_quiet:
            delivery.begin(alike.filter(user__in=untold))


def sender_of(kind: Kind, *, table_key: str, user_id: int | None) -> int | None:
    """Who sent somebody the latest such notification about a table, if it is still there."""
    return _about(table_key, [kind], user_id).order_by("pk").values_list("sender", flat=True).last()


def settle(*kinds: Kind, table_key: str, user_id: int | None = None) -> None:
    """A table's notifications have been acted on, or overtaken. They stay in the list, and stop calling."""
    settle_these(_about(table_key, kinds, user_id))


def settle_these(notifications: NotificationQuerySet) -> None:
    _change(notifications.holding(), is_read=True, until=timezone.now())


def withdraw(*kinds: Kind, table_key: str, user_id: int | None = None) -> None:
    """A table's notifications have come to nothing, and leave no trace."""
    withdraw_these(_about(table_key, kinds, user_id))


@transaction.atomic(savepoint=False)
def withdraw_these(notifications: NotificationQuerySet) -> None:
    # The lock keeps a worker from adding a push to one that is about to go.
    if readers := dict(notifications.select_for_update().order_by("pk").values_list("pk", "user")):
        Notification.objects.filter(pk__in=readers).delete()
        _tell_pages(readers.values())


def mark_read(notifications: NotificationQuerySet) -> None:
    _change(notifications.filter(is_read=False), is_read=True)


def withdraw_blocked(event: PlayerBlocked) -> None:
    one, other = event.owner, event.blocked
    withdraw_these(Notification.objects.filter(Q(user=one, sender=other) | Q(user=other, sender=one)))


@transaction.atomic
def move_notifications(*, guest: User, account: User) -> None:
    """For a guest who has logged in. Their browser subscribes to pushes again, under its new login."""
    twins = account.notifications.filter(kind=OuterRef("kind"), key=OuterRef("key"))
    guest.notifications.filter(Exists(twins)).delete()
    guest.notifications.update(user=account)
    Notification.objects.filter(sender=guest).update(sender=account)
    guest.push_subscriptions.all().delete()
    _tell_pages([account.pk])


def forget_notifications(*, user: User) -> None:
    """For an account that is being deleted."""
    withdraw_these(Notification.objects.filter(Q(user=user) | Q(sender=user)))
    user.push_subscriptions.all().delete()


def _drafted(kind: Kind, user_id: int, call: Call) -> Notification:
    defaults = {"facts": {}, "until": timezone.now() + LIFETIMES[kind]}
    given = {name: value for name, value in call.items() if value is not None}
    return Notification(kind=kind, user_id=user_id, **(defaults | given))


def _about(table_key: str, kinds: Iterable[Kind], user_id: int | None) -> NotificationQuerySet:
    found = Notification.objects.filter(table_key=table_key, kind__in=kinds)
    return found.filter(user=user_id) if user_id else found


def _change(notifications: NotificationQuerySet, **changes: object) -> None:
    # Mostly there are none, and reading does not take SQLite's one write lock.
    if readers := dict(notifications.values_list("pk", "user")):
        Notification.objects.filter(pk__in=readers).update(**changes)
        _tell_pages(readers.values())


def _tell_pages(user_ids: Iterable[int]) -> None:
    for user_id in set(user_ids):
        alerts.send(user_id, Alert.NOTIFICATIONS_CHANGED)
