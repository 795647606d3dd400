"""A private portal shows a stranger only the ways in. A route that is not named here is closed."""

from http import HTTPStatus

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import SiteSettings
from accounts.site import MEMBERS_ONLY
from core.htmx import HtmxRequest
from games.api.errors import Problem
from games.api.models import Token
from portal.door.refusals import is_for_api

OPEN_TO_STRANGERS = {
    "account_confirm_email",
    "account_inactive",
    "account_login",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "account_signup",
    "admin:login",
    "first_admin",
    "privacy",
    "set_language",
    # A guest's data stays theirs.
    "delete_account",
    "export_data",
    # Browsers and crawlers ask for these by themselves.
    "manifest",
    "offline",
    "probe",
    "robots",
    "service_worker",
    # These addresses hold a member's secret, and are opened by programs that have no session.
    "clubs:calendar",
    "notifications:unsubscribe",
}
# Every other route of the API asks for a token itself, and only members have those.
SCHEMA = "api:openapi-json"


class MembersOnlyMiddleware(MiddlewareMixin):
    def process_view(self, request: HtmxRequest, *view: object) -> HttpResponse | None:
        name = request.resolver_match.view_name if request.resolver_match else ""
        if name in OPEN_TO_STRANGERS or (is_for_api(request) and name != SCHEMA):
            return None
        if SiteSettings.objects.current().admits(request.user) or (name == SCHEMA and _has_token(request)):
            return None
        response = _refusal(request)
        add_never_cache_headers(response)
        return response


def _has_token(request: HtmxRequest) -> bool:
    _scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    return Token.objects.opened_by(token.strip()).exists()


def _refusal(request: HtmxRequest) -> HttpResponse:
    if is_for_api(request):
        return Problem(HTTPStatus.UNAUTHORIZED, "unauthorized", str(MEMBERS_ONLY)).response()
    if request.htmx:
        return HttpResponseClientRedirect(reverse("account_login"), status=HTTPStatus.FORBIDDEN)
    # Logging in ends in a GET, which a form's address may not take.
    return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
