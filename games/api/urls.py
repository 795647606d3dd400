from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from asgiref.sync import iscoroutinefunction, sync_to_async
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, include, path, re_path
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from games.api import errors, views
from games.api.v1 import api


def nowhere(request: HttpRequest) -> HttpResponse:
    return errors.answer(request, Http404())


def in_json(view: Callable[..., Any]) -> Callable[..., Awaitable[HttpResponse]]:
    """Give the API's own shape to the errors that come before a route does."""
    call = view if iscoroutinefunction(view) else sync_to_async(view)

    @csrf_exempt
    async def route(request: HttpRequest, **parts: object) -> HttpResponse:
        # PostgreSQL refuses a NUL even in a lookup.
        response = nowhere(request) if "\0" in request.path else await call(request, **parts)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            allowed = response["Allow"]
            message = _("This address takes only: %(methods)s.") % {"methods": allowed}
            response = errors.Problem(405, "method_not_allowed", message).response()
            response["Allow"] = allowed
        add_never_cache_headers(response)
        return response

    return route


# Ninja's last pattern is its root, which it needs by name and answers with an HTML 404.
(*patterns, _root), _app_name, namespace = api.urls
routes = [
    URLPattern(each.pattern, in_json(each.callback), name=each.name)
    for each in [*patterns, path("", nowhere, name="api-root"), re_path("", nowhere)]
    if isinstance(each, URLPattern)
]

urlpatterns = [
    path("api/v1/", include((routes, namespace))),
    path("help/api/", views.reference, name="api_reference"),
    path("accounts/tokens/", views.tokens, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", views.revoke, name="revoke_token"),
]
