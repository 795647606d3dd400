"""A guest carries their seats to another browser, such as from a messenger's to their own."""

from datetime import timedelta
from urllib.parse import urlencode

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import log_in_as_guest
from accounts.models import User
from accounts.succession import name_successor
from core.views import form_page
from games.tables.models import Table
from portal.succession import move_guest

LIFETIME = timedelta(minutes=10)
SIGNER = signing.TimestampSigner(salt="portal.carrying")


@require_safe
@never_cache
def offer(request: HttpRequest) -> HttpResponse:
    guest = request.user
    if not (guest.is_authenticated and guest.is_guest):
        return redirect("home")
    query = urlencode({"key": SIGNER.sign_object(_mark_of(guest))})
    link = request.build_absolute_uri(f"{reverse('carry_here')}?{query}")
    return render(request, "portal/carry.html", {"link": link, "back": _place_of(guest)})


@form_page
@never_cache
def arrive(request: HttpRequest) -> HttpResponse:
    """Only a POST uses the link up: a messenger that previews it changes nothing."""
    guest = _guest_of(request.GET.get("key", ""))
    if guest and guest == request.user:
        return redirect(_place_of(guest))
    # Sanctions pass to an account, so this would be a way to hand one to a stranger.
    if guest and request.user.is_authenticated and (guest.is_muted or guest.is_banned):
        guest = None
    if guest is None or request.method != "POST":
        return render(request, "portal/carry_here.html", {"guest": guest})
    place = _place_of(guest)
    if not request.user.is_authenticated:
        log_in_as_guest(request, guest)
    elif name_successor(guest_id=guest.pk, account=request.user):
        move_guest(guest=guest, account=request.user)
    messages.success(request, _("Your games are in this browser now."))
    return redirect(place)


def _mark_of(guest: User) -> list[object]:
    """Logging in changes it, so a link works once."""
    return [guest.pk, guest.last_login and guest.last_login.timestamp()]


def _guest_of(key: str) -> User | None:
    try:
        mark = SIGNER.unsign_object(key, max_age=LIFETIME)
    except signing.BadSignature:
        return None
    guest = User.objects.filter(pk=mark[0], is_guest=True, is_active=True).first()
    return guest if guest and _mark_of(guest) == mark else None


def _place_of(guest: User) -> str:
    table = Table.objects.live().seating(guest).order_by("-waiting_since").first()
    return table.get_absolute_url() if table else reverse("home")
