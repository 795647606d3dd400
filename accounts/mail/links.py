"""Links in mail. They never come from a request, whose Host header is its sender's to choose."""

from django.conf import settings


def absolute_url(path: str) -> str:
    """A path as `reverse` gives it, at the portal's public address."""
    return f"{settings.PUBLIC_ORIGIN}{path}"
