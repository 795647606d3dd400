from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from core.limits import Limit
from core.views import form_page
from games.replay.models import uploads
from portal import cleaning
from portal.backups import shelf
from portal.privacy import deletion, export
from portal.privacy.forms import DeletionForm
from portal.privacy.notice import STORED

EXPORTS = Limit("exports", count=10, seconds=60 * 60)


@require_safe
def notice(request: HttpRequest) -> HttpResponse:
    context = {
        "stored": STORED,
        "upload_days": uploads.KEPT_FOR.days,
        "notification_days": cleaning.NOTIFICATIONS_KEPT.days,
        "failed_mail_days": cleaning.FAILED_EMAILS_KEPT.days,
        "backup_months": shelf.MONTHS if settings.MAKES_BACKUPS else None,
        "mail_server": settings.MAIL_SERVER and settings.MAIL_SERVER.host,
    }
    return render(request, "portal/privacy.html", context)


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
@form_page
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = DeletionForm(request.POST if request.method == "POST" else None, user=user)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    deletion.delete_account(user=user)
    logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")
