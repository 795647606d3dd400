"""The API's pages: its reference, and the one on which people manage their tokens."""

from functools import cache
from typing import cast

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import registered_only
from accounts.models import User
from core.views import form_page
from games.api import services
from games.api.forms import TokenForm
from games.api.reference import Reference
from games.api.v1 import api


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html", {**_described(), "address": request.build_absolute_uri("/")})


@cache
def _described() -> dict[str, object]:
    described = Reference(api.get_openapi_schema())
    return {
        "operations": list(described.operations),
        "shapes": list(described.shapes),
        "program": render_to_string("api/play.py"),
    }


@registered_only
@never_cache
@form_page
def tokens(request: HttpRequest) -> HttpResponse:
    user, secret = cast(User, request.user), None
    form = TokenForm(request.POST if request.method == "POST" else None, owner=user)
    if form.is_valid():
        try:
            # Shown in this very reply: to outlive a redirect, the secret would have to be stored.
            secret = services.issue_token(user=user, name=form.cleaned_data["name"])
        except ValidationError as error:
            form.add_error(None, error)
        else:
            form = TokenForm(owner=user)
    context = {"form": form, "secret": secret, "tokens": user.tokens.order_by("-pk")}
    return render(request, "api/tokens.html", context)


@registered_only
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    # Someone whose session had ended comes back from logging in with a GET.
    if request.method == "POST":
        services.revoke_token(user=cast(User, request.user), token_id=token_id)
        messages.success(request, _("The token is revoked."))
    return redirect("tokens")
