"""A person's language and time zone, kept so that they can be written to while they are elsewhere."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from accounts.models import SiteSettings, User
from core.languages import listed_by_browser

# Set by static/js/times.js.
ZONE_COOKIE = "time_zone"
known_zones = cache(available_timezones)


@contextmanager
def as_read_by(user: User) -> Iterator[None]:
    language = user.language or SiteSettings.objects.current().language
    with translation.override(language), timezone.override(user.zone):
        yield


def address_in(language: str, address: str) -> str:
    return f"{address}?language={language}"


def language_in_address(request: HttpRequest) -> str:
    try:
        language = request.GET.get("language", "")
    except TooManyFieldsSent:  # the view refuses it, in its own way
        return ""
    return language if language in dict(settings.LANGUAGES) else ""


def follow_address(request: HttpRequest, response: HttpResponseBase) -> None:
    """Whoever comes by a language's address, and has picked none, goes on in it for this visit."""
    if not (_picked(request) or ((user := _person(request)) and user.has_picked_language)):
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            language_in_address(request),
            secure=settings.LANGUAGE_COOKIE_SECURE,
            samesite="Lax",
        )


class LocaleMiddleware(MiddlewareMixin):
    """The address's language goes first, then one picked here, or elsewhere, the browser's, the site's."""

    def process_request(self, request: HttpRequest) -> None:
        language = language_in_address(request) or _picked(request) or _unasked_language(request)
        if language in dict(settings.LANGUAGES):
            translation.activate(language)
            request.LANGUAGE_CODE = language

    def process_template_response(self, request: HttpRequest, response: TemplateResponse) -> TemplateResponse:
        """The admin shows times in the reader's zone. Only shows: the ledger's days are those of UTC."""
        if request.resolver_match and request.resolver_match.app_name == "admin":
            user = _person(request)
            with timezone.override(ZoneInfo(_zone(request) or (user and user.time_zone) or "UTC")):
                response.render()
        return response

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if request.method == "POST" and response.status_code < 400 and (user := _person(request)):
            just_picked = response.cookies.get(settings.LANGUAGE_COOKIE_NAME)
            picked = just_picked.value if just_picked else _picked(request)
            seen = {
                "language": picked or request.LANGUAGE_CODE,
                "has_picked_language": bool(picked),
                "time_zone": _zone(request) or user.time_zone,
            }
            if user.has_picked_language and not picked:
                seen = {"time_zone": seen["time_zone"]}
            if any(getattr(user, name) != value for name, value in seen.items()):
                User.objects.filter(pk=user.pk).update(**seen)
        return response


def _unasked_language(request: HttpRequest) -> str:
    if (user := _person(request)) and user.has_picked_language:
        return user.language
    # Programs get English, and an answer even while the database is down.
    if request.path_info.startswith("/api/") or listed_by_browser(request) & dict(settings.LANGUAGES).keys():
        return ""
    return SiteSettings.objects.current().language


def _zone(request: HttpRequest) -> str:
    zone = unquote(request.COOKIES.get(ZONE_COOKIE, ""))
    return zone if zone and zone in known_zones() else ""


def _person(request: HttpRequest) -> User | None:
    return request.user if not request.session.is_empty() and isinstance(request.user, User) else None


def _picked(request: HttpRequest) -> str:
    language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return language if language in dict(settings.LANGUAGES) else ""
