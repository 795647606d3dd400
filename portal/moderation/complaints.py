"""The players' side: blocking and reporting."""

import re
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import blocking
from accounts.models import User
from core.errors import Refused
from core.limits import LimitExceeded, client_address
from core.views import form_page
from games.tables.models import Table
from games.tables.urls import TableIdConverter
from portal.moderation.forms import ReportForm


@login_required
@require_safe
def blocks(request: HttpRequest) -> HttpResponse:
    own = cast(User, request.user).blocks.select_related("blocked").order_by("-pk")
    return render(request, "moderation/blocks.html", {"blocks": own})


@login_required
def block(request: HttpRequest, name: str) -> HttpResponse:
    player = _player(name)
    # Someone whose session had ended comes back from logging in with a GET.
    if request.method == "POST":
        try:
            blocking.block(owner=cast(User, request.user), player=player)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, _("You have blocked %(name)s.") % {"name": player})
    return redirect("blocks")


@login_required
def unblock(request: HttpRequest, name: str) -> HttpResponse:
    player = _player(name)
    if request.method == "POST":
        blocking.unblock(owner=cast(User, request.user), player=player)
        messages.success(request, _("You have lifted the block on %(name)s.") % {"name": player})
    return redirect("blocks")


@login_required
@form_page
def report(request: HttpRequest, name: str) -> HttpResponse:
    author, player = cast(User, request.user), _player(name)
    table = _table_in_question(request.GET.get("table", ""), author, player)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            blocking.report(
                author=author,
                player=player,
                table_key=table.pk if table else "",
                address=client_address(request),
                **form.cleaned_data,
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
        except LimitExceeded:
            form.add_error(None, _("Too many reports have come from you. Try again in an hour."))
        else:
            messages.success(request, _("Thank you. A moderator will look at your report."))
            return redirect("player", player.username)
    is_blocked = author.blocks.filter(blocked=player).exists()
    context = {"player": player, "table": table, "form": form, "is_blocked": is_blocked}
    return render(request, "moderation/complain.html", context)


def _player(name: str) -> User:
    return get_object_or_404(User.objects.shown_as(name))


def _table_in_question(key: str, author: User, player: User) -> Table | None:
    """The one named, if the player sat or spoke there; by default, the latest that the two have shared."""
    if not key:
        return (
            Table.objects.filter(seats__user=author).filter(seats__user=player).order_by("created_at").last()
        )
    if not re.fullmatch(TableIdConverter.regex, key):
        raise Http404
    table = get_object_or_404(Table, pk=key)
    if not (table.seats.filter(user=player).exists() or table.chat.filter(author=player).exists()):
        raise Http404
    return table
