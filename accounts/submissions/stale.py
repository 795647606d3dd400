"""A page that was left open while its browser logged in or out.

Its CSRF token is old, which static/js/forms.js mends from the cookie. Its owner may be somebody else,
which only the person can settle.
"""

from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts.submissions import pages
from accounts.submissions.intentions import is_from_a_form
from accounts.submissions.stamps import KEY_FIELD, OWNER_FIELD, OWNER_HEADER, owner_of

SAME_FOR_ANYBODY = {"set_language"}


class OwnerMiddleware(MiddlewareMixin):
    """Asks before a page that was drawn for one person acts as another."""

    def process_view(self, request: HttpRequest, view: object, *arguments: object) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "csrf_exempt", False) or not _has_new_owner(request):
            return None
        if request.resolver_match and request.resolver_match.view_name in SAME_FOR_ANYBODY:
            return None
        return pages.send_again(request) if is_from_a_form(request) else pages.reload_notice(request)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Nothing is acted on. What another site sent is not even offered to be sent again."""
    is_own = _is_from_own_page(request)
    if is_own and is_from_a_form(request) and KEY_FIELD in request.POST:
        return pages.send_again(request)
    is_own_htmx = is_own and "HX-Request" in request.headers
    if is_own_htmx and _has_new_owner(request):
        return pages.reload_notice(request)
    response = render(request, "403_csrf.html", status=HTTPStatus.FORBIDDEN)
    # Where cookies are off, a page that posts as it loads would reload for ever.
    if is_own_htmx and settings.CSRF_COOKIE_NAME in request.COOKIES:
        response["HX-Refresh"] = "true"
    return response


def _has_new_owner(request: HttpRequest) -> bool:
    """A stranger who has since become a guest is the same person."""
    owner = request.POST.get(OWNER_FIELD) if is_from_a_form(request) else request.headers.get(OWNER_HEADER)
    if owner is None or owner == owner_of(request):
        return False
    return not (owner == "" and request.user.is_authenticated and request.user.is_guest)


def _is_from_own_page(request: HttpRequest) -> bool:
    if origin := request.headers.get("Origin"):
        return origin == f"{request.scheme}://{request.get_host()}"
    # The cookie is SameSite, so another site's form comes without it.
    return settings.CSRF_COOKIE_NAME in request.COOKIES
