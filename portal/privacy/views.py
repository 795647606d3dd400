from typing import cast

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from core.limits import Limit
from portal.privacy import deletion, export
from portal.privacy.forms import DeletionForm

EXPORTS = Limit("exports", count=10, seconds=60 * 60)


@login_required
@never_cache
@require_safe
def export_data(request: HttpRequest) -> HttpResponse:
    EXPORTS.spend(request.user.pk)
    return JsonResponse(
        export.data_of(cast(User, request.user)),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": 'attachment; filename="thousand.json"'},
    )


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = DeletionForm(request.POST if request.method == "POST" else None, user=user)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    deletion.delete_account(user=user)
    logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")
