"""What views and middleware share about forms."""

from django.http import HttpRequest
from django.views.decorators.http import require_http_methods

MULTIPART = "multipart/form-data"
FORM_TYPES = {MULTIPART, "application/x-www-form-urlencoded"}

form_page = require_http_methods(["GET", "HEAD", "POST"])


def posts_a_form(request: HttpRequest) -> bool:
    return request.method == "POST" and request.content_type in FORM_TYPES
