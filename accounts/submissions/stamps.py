"""A template builtin that makes every `{% csrf_token %}`, the admin's too, stamp its form.

The key tells a form that was sent twice from two forms. The owner is who the page was drawn for.
"""

import secrets

from django import template
from django.http import HttpRequest
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html_join

TOKEN_FIELD = "csrfmiddlewaretoken"
KEY_FIELD = "form_key"
OWNER_FIELD = "form_owner"
OWNER_HEADER = "X-Page-Owner"
STAMPS = frozenset({TOKEN_FIELD, KEY_FIELD, OWNER_FIELD})

register = template.Library()


def owner_of(request: HttpRequest) -> str:
    """Empty for a stranger."""
    return str(request.user.pk or "")


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    stamps = {KEY_FIELD: secrets.token_hex(16)}
    if (request := getattr(context, "request", None)) and hasattr(request, "user"):
        # A form that htmx fetches belongs to the page that it joins.
        stamps[OWNER_FIELD] = request.headers.get(OWNER_HEADER, owner_of(request))
    inputs = format_html_join("", '<input type="hidden" name="{}" value="{}">', stamps.items())
    return CsrfTokenNode().render(context) + inputs
