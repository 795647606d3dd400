"""A notification as an email, and the link that stops them."""

from contextlib import suppress

from django.core import signing
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.locales import as_read_by
from accounts.mail import outbox
from accounts.mail.links import absolute_url
from accounts.models import Notification, SiteSettings, User
from accounts.notifications.wording import sentence
from core.limits import Limit, LimitExceeded

EMAILS = Limit("notification-emails", count=50, seconds=24 * 60 * 60)
SALT = "accounts.notifications.unsubscribe"


def mail(notification: Notification) -> None:
    user = notification.user
    with suppress(LimitExceeded), as_read_by(user):
        EMAILS.spend(user.pk)
        unsubscribe_url = absolute_url(reverse("notifications:unsubscribe", args=[token_for(user)]))
        context = {
            "user": user,
            "sentence": " ".join(sentence(notification).split()),
            "url": absolute_url(notification.path),
            "settings_url": absolute_url(reverse("notifications:settings")),
            "unsubscribe_url": unsubscribe_url,
            "home_url": absolute_url("/"),
            "this_site": SiteSettings.objects.current(),
        }
        outbox.post(
            to=user.email,
            subject=str(context["sentence"]),
            body=render_to_string("notifications/email.txt", context).strip(),
            # RFC 8058, by which a mail program unsubscribes with one tap; and RFC 3834.
            headers={
                "List-Unsubscribe": f"<{unsubscribe_url}>",
                "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
                "Auto-Submitted": "auto-generated",
            },
            notification=notification,
        )


def token_for(user: User) -> str:
    """It never expires, and can do nothing but stop mail."""
    return signing.Signer(salt=SALT).sign(str(user.pk))


def owner_of(token: str) -> User | None:
    try:
        return User.objects.filter(pk=signing.Signer(salt=SALT).unsign(token), deleted_at=None).first()
    except signing.BadSignature:
        return None
