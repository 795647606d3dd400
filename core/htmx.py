from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """For annotations: any request, once it has passed HtmxMiddleware."""

    htmx: HtmxDetails
