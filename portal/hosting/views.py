"""The pages of whoever runs the portal."""

import asyncio
import logging
from collections.abc import AsyncIterator
from pathlib import Path
from typing import cast

from allauth.account.decorators import reauthentication_required
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST, require_safe

from accounts.access import View
from accounts.models import SignUp, SiteSettings, User
from accounts.site import invitation_link, replace_invitation
from core.errors import Refused
from core.limits import Limit
from core.views import form_page
from portal.backups import shelf
from portal.folder import DataFolder
from portal.hosting import mail
from portal.hosting.forms import SiteForm, TestMailForm
from portal.hosting.status import examine

TEST_MAILS = Limit("test-mails", count=20, seconds=60 * 60)
CHUNK_BYTES = 256 * 1024


logger = logging.getLogger(__name__)


def superusers_only(view: View) -> View:
    def guarded(request: HttpRequest, **parts: str) -> HttpResponseBase:
        if not cast(User, request.user).is_superuser:
            raise PermissionDenied
        return view(request, **parts)

    return never_cache(login_required(guarded))


@superusers_only
@form_page
def status(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = TestMailForm(request.POST if request.method == "POST" else None, initial={"to": user.email})
    if form.is_valid():
        TEST_MAILS.spend(user.pk)
        try:
            messages.success(request, mail.send_test_mail(form.cleaned_data["to"]))
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            return redirect("hosting:status")
    context = {"lines": examine(), "form": form if settings.MAIL_SERVER else None}
    return render(request, "hosting/status.html", context)


@superusers_only
@form_page
def site(request: HttpRequest) -> HttpResponse:
    form = SiteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.apply()
        messages.success(request, _("Your choices are saved."))
        return redirect("hosting:site")
    stored = SiteSettings.objects.stored()
    link = invitation_link(stored) if stored.sign_up == SignUp.INVITATION else ""
    return render(request, "hosting/site.html", {"form": form, "link": link})


@superusers_only
@require_POST
def new_invitation(request: HttpRequest) -> HttpResponse:
    replace_invitation()
    messages.success(request, _("The old link no longer works."))
    return redirect("hosting:site")


@superusers_only
@require_safe
@reauthentication_required
def backups(request: HttpRequest) -> HttpResponse:
    """The password is asked for here already, so that a download does not begin behind its form."""
    context = {"backups": shelf.backups_in(DataFolder(settings.DATA_DIR))}
    return render(request, "hosting/backups.html", context)


@superusers_only
@require_GET
@reauthentication_required
def download(request: HttpRequest, name: str) -> StreamingHttpResponse:
    found = {each.path.name: each for each in shelf.backups_in(DataFolder(settings.DATA_DIR))}
    if not (backup := found.get(name)):
        raise Http404
    logger.warning("User %d is downloading the backup %r.", request.user.pk, name)
    headers = {
        "Content-Disposition": content_disposition_header(True, name),
        "Content-Length": backup.size,
        # Or it would be compressed again, and lose its length.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(_chunks(backup.path), content_type="application/zip", headers=headers)


async def _chunks(path: Path) -> AsyncIterator[bytes]:
    """Under ASGI, a FileResponse would read all of the file into memory first."""
    with await asyncio.to_thread(path.open, "rb") as file:
        while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
            yield chunk
