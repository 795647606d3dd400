from django import template
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.notifications import wording
from accounts.notifications.push import keys
from accounts.notifications.strip import Shown

register = template.Library()
register.filter(wording.sentence)


@register.inclusion_tag("notifications/strip.html")
def notification_strip(request: HttpRequest) -> dict[str, object]:
    if not request.user.is_authenticated or request.user.is_banned:
        return {}
    return {
        "request": request,
        "shown": Shown.at(request.path, request.user.pk),
        "push_key": keys.public_key(),
        # By this a browser sees that it has a new login, which has yet to subscribe.
        "login": salted_hmac(__name__, request.session.session_key or "").hexdigest()[:16],
    }
