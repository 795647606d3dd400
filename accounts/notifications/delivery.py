"""Reaching somebody who is elsewhere: by push if any browser of theirs takes it, and otherwise by mail."""

from datetime import datetime, time, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import emails
from accounts.friends import presence
from accounts.models import ContactSettings, Notification, Push
from accounts.notifications.emails import mail
from accounts.notifications.push import sending, subscriptions
from core.jobs import enqueue, job

Kind = Notification.Kind
Delivery = Notification.Delivery

NIGHTFALL, MORNING = time(22), time(8)
# People are waiting at a table, so these reach at night too anyone who has just been here.
AWAITED = {Kind.STARTED, Kind.RESUMED, Kind.ROUND, Kind.SEEKING, Kind.CLUB_GAME, Kind.MEETING}
AWAKE_FOR = presence.REMEMBERED_FOR
# A page that is in sight soon marks it read. If it does not, its reader had already gone.
LOOK_AGAIN = timedelta(seconds=15)
# Sitting down causes these, and whoever has just done so is on the way to the table.
ON_SITTING = {Kind.STARTED, Kind.TURN}


def begin(notifications: QuerySet[Notification]) -> None:
    channels = Q(user__push_subscriptions__isnull=False) | Q(user__emailaddress__verified=True)
    for pk, kind, user_id in notifications.filter(channels).values_list("pk", "kind", "user").distinct():
        may_be_coming = kind in ON_SITTING and presence.is_looking(user_id)
        enqueue(deliver, pk, at=timezone.now() + LOOK_AGAIN if may_be_coming else None)


@job("accounts.deliver", max_attempts=5)
@transaction.atomic
def deliver(notification_id: str) -> datetime | None:
    """The choice is stored with the pushes or the email that it makes, so a second run adds nothing."""
    undelivered = Notification.objects.calling().exclude(delivery=Delivery.DONE)
    notification = undelivered.select_for_update().filter(pk=notification_id).first()
    if notification is None or not (user := notification.user).is_active or user.is_banned:
        return None
    if notification.pushes.exists():
        return timezone.now() + LOOK_AGAIN
    wishes = ContactSettings.objects.of(user)
    if presence.is_looking(user.pk, notification.path):
        return timezone.now() + LOOK_AGAIN
    if wishes.has_quiet_nights and (morning := _end_of_night(notification)):
        return morning
    is_pushable = notification.delivery == Delivery.WAITING and wishes.wants_push(notification.kind)
    if is_pushable and (browsers := subscriptions.of(user)):
        Push.objects.bulk_create(Push(notification=notification, subscription=each) for each in browsers)
        enqueue(sending.send_pushes)
        _note(notification, Delivery.PUSHING)
        # If no push service has taken it by the time that they have all been tried, it is mailed.
        return timezone.now() + LOOK_AGAIN
    if wishes.wants_mail(notification.kind) and emails.is_confirmed(user_id=user.pk, email=user.email):
        if presence.is_looking(user.pk):
            return timezone.now() + LOOK_AGAIN
        mail(notification)
    _note(notification, Delivery.DONE)
    return None


def _note(notification: Notification, delivery: Delivery) -> None:
    notification.delivery = delivery
    notification.save(update_fields=["delivery"])


def _end_of_night(notification: Notification) -> datetime | None:
    """None by day, and for somebody whose time zone is not known."""
    user = notification.user
    now = timezone.localtime(timezone=user.zone)
    if not user.time_zone or MORNING <= now.time() < NIGHTFALL:
        return None
    if notification.kind in AWAITED and presence.seen_within(AWAKE_FOR, [user.pk]):
        return None
    day = now.date() + timedelta(days=now.time() >= NIGHTFALL)
    return datetime.combine(day, MORNING, user.zone)
