from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@require_safe
@never_cache
def probe(request: HttpRequest) -> HttpResponse:
    """A page asks this until the server is back, because browsers hold up a socket that keeps failing."""
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
