"""The page of those whom one follows and last played with, and the buttons that follow."""

from collections.abc import Callable
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import friends as following
from accounts.models import User
from core.errors import Refused
from games.lobby.friends import followed_by, last_played_with


@login_required
@require_safe
@never_cache
def friends(request: HttpRequest) -> HttpResponse:
    reader = cast(User, request.user)
    context = {"followed": followed_by(reader), "recent": last_played_with(reader)}
    return render(request, "friends/friends.html", context)


@login_required
def follow(request: HttpRequest, name: str) -> HttpResponse:
    return _change(following.follow, request, name)


@login_required
def unfollow(request: HttpRequest, name: str) -> HttpResponse:
    return _change(following.unfollow, request, name)


def _change(service: Callable[..., None], request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(User.objects.shown_as(name))
    # Someone whose session had ended comes back from logging in with a GET.
    if request.method == "POST":
        try:
            service(follower=request.user, player=player)
        except Refused as refusal:
            messages.error(request, str(refusal))
    return redirect("friends") if "from_list" in request.POST else redirect("player", player.username)
