"""Whoever stands by is called when somebody wants to play: for each new seeker, and each open table."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import Block, Notification, User
from accounts.notifications import Kind, notify_all, settle
from accounts.notifications.services import settle_these
from games.lobby.models import Standby
from games.tables.domain.events import TableEvent
from games.tables.domain.state import Status
from games.tables.models import Preset

LASTS = timedelta(hours=2)
RESPITE = timedelta(minutes=2)
MOST_CALLED = 20


def stand_by(*, user: User) -> None:
    Standby.objects.update_or_create(user=user, defaults={"until": timezone.now() + LASTS})


def stand_down(*, user: User) -> None:
    Standby.objects.filter(user=user).delete()


def move_standby(*, guest: User, account: User) -> None:
    """For a guest who has logged in."""
    for each in Standby.objects.filter(user=guest):
        Standby.objects.update_or_create(user=account, defaults={"until": each.until})
        each.delete()


def standing_by() -> QuerySet[Standby]:
    return Standby.objects.filter(until__gt=timezone.now())


def call_to_queue(*, seeker: User, preset: Preset) -> None:
    _call(standing_by(), seeker.pk, reverse("lobby:quick_match", args=[preset.pk]))


def end_calls_to_queue(*seekers: User) -> None:
    settle_these(Notification.objects.filter(kind=Kind.SEEKING, table_key="", sender__in=seekers))


def seat_taken(event: TableEvent) -> None:
    table = event.table
    if not table.is_public:
        return
    if table.status != Status.WAITING or not any(seat.is_open for seat in table.seats):
        settle(Kind.SEEKING, table_key=table.id)
    elif table.host_id and len(table.people) == 1:
        able = standing_by().filter(user__is_guest=False) if table.stake or table.is_rated else standing_by()
        _call(able, table.host_id, reverse("tables:table", args=[table.id]), table.id)


def game_started(event: TableEvent) -> None:
    """Those who have found company are called no more."""
    table = event.table
    if table.is_public:
        settle(Kind.SEEKING, table_key=table.id)
    # A tournament starts hundreds of tables at once, under its lock.
    if not (table.is_solo or table.owner_path):
        Standby.objects.filter(user__in=[seat.user_id for seat in table.people]).delete()


@transaction.atomic(savepoint=False)
def _call(among: QuerySet[Standby], sender_id: int, path: str, table_key: str = "") -> None:
    now, person = timezone.now(), OuterRef("user")
    blocks = Block.objects.filter(Q(owner=person, blocked=sender_id) | Q(owner=sender_id, blocked=person))
    told = Notification.objects.holding().filter(user=person, kind=Kind.SEEKING, path=path)
    free = among.filter(~Exists(blocks), ~Exists(told)).exclude(user=sender_id)
    rested = free.exclude(called_at__gt=now - RESPITE).order_by("until")
    # One who is locked is being called by somebody else just now.
    locked = rested.select_for_update(of=["self"], skip_locked=True)
    if user_ids := list(locked.values_list("user", flat=True)[:MOST_CALLED]):
        Standby.objects.filter(user__in=user_ids).update(called_at=now)
        key = f"{sender_id}:{now.timestamp()}"
        notify_all(
            Kind.SEEKING, user_ids=user_ids, key=key, path=path, table_key=table_key, sender_id=sender_id
        )
