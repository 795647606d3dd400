from http import HTTPStatus
from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.emails import is_confirmed
from accounts.models import ContactSettings, Notification, User
from accounts.notifications import emails
from accounts.notifications.forms import ContactForm
from accounts.notifications.push import subscriptions
from accounts.notifications.services import mark_read
from accounts.notifications.strip import Shown
from core.errors import Refused
from core.views import form_page


@login_required
@require_safe
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    shown = Shown.at(request.path, cast(User, request.user).pk)
    return render(request, "notifications/list.html", {"shown": shown})


@require_POST
def read(request: HttpRequest, notification_id: int, *, and_earlier: bool = False) -> HttpResponse:
    """The page's socket shows the change. "All" ends at the latest that the page had."""
    own = Notification.objects.filter(user=request.user.pk or 0)
    mark_read(own.filter(pk__lte=notification_id) if and_earlier else own.filter(pk=notification_id))
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@login_required
@form_page
def contact_settings(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    has_address = settings.SENDS_MAIL and is_confirmed(user_id=user.pk, email=user.email)
    data = request.POST if request.method == "POST" else None
    form = ContactForm(data, instance=ContactSettings.objects.of(user), has_address=has_address)
    if form.is_valid():
        form.save()
        messages.success(request, _("Your choices are saved."))
        return redirect("notifications:settings")
    return render(request, "notifications/settings.html", {"form": form, "has_address": has_address})


@csrf_exempt
@form_page
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """The token is the proof, so a mail program can post here. A GET only asks: scanners open every link."""
    if (owner := emails.owner_of(token)) is None:
        raise Http404
    if request.method == "POST":
        ContactSettings.objects.update_or_create(user=owner, defaults={"takes_mail": False})
    context = {"takes_mail": ContactSettings.objects.of(owner).takes_mail}
    return render(request, "notifications/unsubscribe.html", context)


@require_POST
def start_pushes(request: HttpRequest) -> HttpResponse:
    if not (request.user.is_authenticated and request.session.session_key):
        raise PermissionDenied
    subscription = {name: request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth")}
    try:
        subscriptions.subscribe(user=request.user, session_key=request.session.session_key, **subscription)
    except Refused as refusal:
        return HttpResponse(str(refusal), "text/plain; charset=utf-8", HTTPStatus.UNPROCESSABLE_ENTITY)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
def stop_pushes(request: HttpRequest) -> HttpResponse:
    subscriptions.unsubscribe(session_key=request.session.session_key or "")
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
