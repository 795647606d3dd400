"""A subscription lasts as long as the login that made it."""

from base64 import b64decode

from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePublicKey
from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import push_hosts
from accounts.models import PushSubscription, User
from accounts.models.notifications import MAX_ENDPOINT_LENGTH
from accounts.notifications.push import keys
from core.errors import Refused
from core.limits import Limit

MAX_BROWSERS = 10
SUBSCRIBINGS = Limit("push-subscribings", count=60, seconds=60 * 60)
AUTH_BYTES = 16


@transaction.atomic
def subscribe(*, user: User, session_key: str, endpoint: str, p256dh: str, auth: str) -> None:
    """It replaces the login's last subscription and, beyond `MAX_BROWSERS`, the person's oldest."""
    SUBSCRIBINGS.spend(user.pk)
    if len(endpoint) > MAX_ENDPOINT_LENGTH or not push_hosts.is_trusted(endpoint, settings.PUSH_HOSTS):
        raise Refused(_("The portal does not know this browser’s push service."))
    if not _are_keys(p256dh, auth):
        raise Refused(_("The browser’s keys cannot be read."))
    PushSubscription.objects.filter(session=session_key).exclude(endpoint=endpoint).delete()
    PushSubscription.objects.filter(endpoint=endpoint).exclude(user=user).delete()
    PushSubscription.objects.update_or_create(
        endpoint=endpoint,
        defaults={
            "user": user,
            "session_id": session_key,
            "auth_hash": user.get_session_auth_hash(),
            "p256dh": p256dh.rstrip("="),
            "auth": auth.rstrip("="),
            "made_at": timezone.now(),
        },
    )
    for oldest in user.push_subscriptions.order_by("-made_at")[MAX_BROWSERS:]:
        oldest.delete()


def unsubscribe(*, session_key: str) -> None:
    PushSubscription.objects.filter(session=session_key).delete()


def of(user: User) -> list[PushSubscription]:
    """Those whose login still holds, at a service that is still trusted."""
    if not user.is_active or user.is_banned:
        return []
    logged_in = user.push_subscriptions.filter(
        session__expire_date__gt=timezone.now(), auth_hash=user.get_session_auth_hash()
    )
    return [each for each in logged_in if push_hosts.is_trusted(each.endpoint, settings.PUSH_HOSTS)]


def _are_keys(p256dh: str, auth: str) -> bool:
    try:
        EllipticCurvePublicKey.from_encoded_point(keys.CURVE, point := _decoded(p256dh))
        # A compressed point is a point too, but not one that RFC 8291 takes.
        return point.startswith(b"\x04") and len(_decoded(auth)) == AUTH_BYTES
    except ValueError:
        return False


def _decoded(key: str) -> bytes:
    key = key.rstrip("=")
    return b64decode(key + "=" * (-len(key) % 4), altchars="-_", validate=True)
