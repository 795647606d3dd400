"""A person's language and time zone, kept so that they can be written to while they are elsewhere."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User

# Set by static/js/times.js.
ZONE_COOKIE = "time_zone"
known_zones = cache(available_timezones)


@contextmanager
def as_read_by(user: User) -> Iterator[None]:
    with translation.override(user.language or settings.LANGUAGE_CODE), timezone.override(user.zone):
        yield


class LocaleMiddleware(MiddlewareMixin):
    """A language picked in this browser goes first, then one picked elsewhere, then the browser's own."""

    def process_request(self, request: HttpRequest) -> None:
        user = _person(request)
        if (
            user
            and user.has_picked_language
            and user.language in dict(settings.LANGUAGES)
            and not _picked(request)
        ):
            translation.activate(user.language)
            request.LANGUAGE_CODE = user.language

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if request.method == "POST" and response.status_code < 400 and (user := _person(request)):
            just_picked = response.cookies.get(settings.LANGUAGE_COOKIE_NAME)
            picked = just_picked.value if just_picked else _picked(request)
            zone = unquote(request.COOKIES.get(ZONE_COOKIE, ""))
            seen = {
                "language": picked or request.LANGUAGE_CODE,
                "has_picked_language": bool(picked),
                "time_zone": zone if zone and zone in known_zones() else user.time_zone,
            }
            if user.has_picked_language and not picked:
                seen = {"time_zone": seen["time_zone"]}
            if any(getattr(user, name) != value for name, value in seen.items()):
                User.objects.filter(pk=user.pk).update(**seen)
        return response


def _person(request: HttpRequest) -> User | None:
    return request.user if not request.session.is_empty() and isinstance(request.user, User) else None


def _picked(request: HttpRequest) -> str:
    language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return language if language in dict(settings.LANGUAGES) else ""
