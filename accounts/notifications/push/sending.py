"""One job sends all pushes, many at a time, so services that hang hold one worker and no more."""

import logging
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import datetime, timedelta

from django.db.models import F, Min
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.locales import as_read_by
from accounts.models import Notification, Push, SiteSettings
from accounts.notifications.push import protocol, subscriptions
from accounts.notifications.push.protocol import Answer, Message
from accounts.notifications.wording import sentence
from core.jobs import job

AT_ONCE = 32
# After each attempt but the last.
WAITS = [timedelta(seconds=seconds) for seconds in (5, 30, 120, 600)]

logger = logging.getLogger(__name__)


@job("accounts.send_pushes")
def send_pushes(_key: str) -> datetime | None:
    """First attempts go first, so that a service which is down does not delay the others' pushes."""
    due = Push.objects.filter(due_at__lte=timezone.now()).order_by("attempts", "pk")
    batch = due.select_related("subscription", "notification__user", "notification__sender")[:AT_ONCE]
    with ThreadPoolExecutor(AT_ONCE, thread_name_prefix="push") as pool:
        posts = {
            pool.submit(protocol.post, push.subscription, _message(push.notification)): push
            for push in batch
            if _begin_attempt(push)
        }
        for post in as_completed(posts):
            # One push's fault must not lose the others' answers, or they would be sent again.
            if error := post.exception():
                logger.error("%s could not be sent", posts[post], exc_info=error)
            _end_attempt(posts[post], Answer.TRY_LATER if error else post.result())
    next_at: datetime | None = Push.objects.aggregate(at=Min("due_at"))["at"]
    return next_at


def _begin_attempt(push: Push) -> bool:
    """It is counted beforehand, so that one which kills its worker is not made for ever."""
    notification = push.notification
    is_wanted = notification.is_calling and push.subscription in subscriptions.of(notification.user)
    if not is_wanted or push.attempts > len(WAITS):
        push.delete()
        return False
    return bool(Push.objects.filter(pk=push.pk).update(attempts=F("attempts") + 1))


def _end_attempt(push: Push, answer: Answer) -> None:
    if answer is Answer.TRY_LATER and push.attempts < len(WAITS):
        Push.objects.filter(pk=push.pk).update(due_at=timezone.now() + WAITS[push.attempts])
    elif answer is Answer.GONE:
        push.subscription.delete()
    else:
        if answer is Answer.TAKEN:
            Notification.objects.filter(pk=push.notification_id).update(delivery=Notification.Delivery.DONE)
        push.delete()


def _message(notification: Notification) -> Message:
    """A later message about a page replaces the earlier, and so does a repeat after a lost answer."""
    facts = notification.facts
    # Whoever has something to lose sees the terms first.
    accepts = notification.kind == Notification.Kind.INVITED and not (
        facts.get("stake") or facts.get("is_rated")
    )
    with as_read_by(notification.user):
        payload: dict[str, str | bool] = {
            "id": str(notification.pk),
            "kind": notification.kind,
            "title": str(SiteSettings.objects.current()),
            "body": " ".join([sentence(notification), *([_("Tap to sit down.")] if accepts else [])]),
            "language": translation.get_language() or "",
            "path": notification.path,
            "accepts": accepts,
        }
    # The service reads the topic, and a table's address is its only key.
    topic = salted_hmac(__name__, f"{notification.user_id} {notification.path}").hexdigest()[:32]
    return Message(payload, topic, max(0, int((notification.until - timezone.now()).total_seconds())))
