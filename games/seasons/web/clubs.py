"""Finding, making, joining and leaving a club, and its own page."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import clubs
from accounts.clubs.membership import opens
from accounts.friends import presence
from accounts.guests import ensure_player
from accounts.models import Club, Membership
from accounts.nicknames import choose_nickname
from core.errors import Refused
from core.languages import asked_for
from core.views import form_page
from games.lobby import club_tables
from games.seasons import company, meetings
from games.seasons.web.forms import NewClubForm
from games.seasons.web.guards import members_only
from games.seasons.web.page import ClubPage
from games.seasons.web.topics import refresh
from games.tables.models import Table
from games.tables.web.client_seeds import client_seed_in
from games.tables.web.guards import COSTLY_PAGES, table_action

CLUBS_A_PAGE = 25


@form_page
@never_cache
def club_list(request: HttpRequest) -> HttpResponse:
    form = NewClubForm(request.POST if request.method == "POST" else None)
    if request.user.is_authenticated and form.is_valid():
        try:
            return redirect(clubs.found(owner=request.user, **form.cleaned_data))
        except Refused as refusal:
            form.add_error("name", str(refusal))
    own = Club.objects.of(request.user.pk)
    listed = Club.objects.filter(is_listed=True).exclude(pk__in=own).with_size()
    context = {
        "form": form,
        "own_clubs": own.with_size().order_by("created_at"),
        "page": Paginator(listed, CLUBS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "clubs/clubs.html", context)


@require_safe
@never_cache
def club_of_table(request: HttpRequest, table_id: str) -> HttpResponse:
    """A table's page never says which club it is in, since visitors sit there too."""
    its_club = Table.objects.filter(pk=table_id).values("club")
    if club := Club.objects.of(request.user.pk).filter(pk__in=its_club).first():
        return redirect(club)
    messages.info(request, _("A club is only for its members. Ask one of them for its link."))
    return redirect("clubs:clubs")


@require_safe
@COSTLY_PAGES.guard
def club_page(request: HttpRequest, club_id: str) -> HttpResponse:
    if (
        Club.objects.filter(pk=club_id, is_listed=True)
        .exclude(pk__in=Club.objects.of(request.user.pk))
        .exists()
    ):
        return redirect("clubs:join", club_id)
    return _standing_table(request, club_id)


@members_only
def _standing_table(request: HttpRequest, own: Membership) -> HttpResponse:
    if not presence.online_among([own.user_id]):
        refresh(own.club_id)
    presence.note_seen(own.user_id)
    context = {
        "own": own,
        "club": own.club,
        "page": ClubPage(own, asked_for(request)),
        "link": request.build_absolute_uri(own.club.invite_path),
    }
    return render(request, "clubs/club.html", context)


@form_page
@never_cache
def join(request: HttpRequest, club_id: str) -> HttpResponse:
    """All that somebody outside sees of a club, and only if it is listed or they have its link."""
    club, invite = get_object_or_404(Club.objects.with_size(), pk=club_id), request.GET.get("invite", "")
    if clubs.is_member(request.user.pk, club_id):
        return redirect(club)
    if not opens(club, invite):
        raise Http404
    nickname = request.POST.get("nickname", "").strip()
    if request.method == "POST":
        user = ensure_player(request)
        try:
            if nickname and user.is_guest:
                choose_nickname(guest=user, typed=nickname)
            return redirect(clubs.join(club_id=club_id, user=user, invite=invite))
        except Club.DoesNotExist as error:
            raise Http404 from error
        except Refused as refusal:
            messages.error(request, str(refusal))
    return render(request, "clubs/join.html", {"club": club, "nickname": nickname})


@require_POST
@members_only
def leave(request: HttpRequest, own: Membership) -> HttpResponse:
    clubs.leave(club_id=own.club_id, user=own.user)
    messages.success(request, _("You have left the club."))
    return redirect("clubs:clubs")


@require_POST
@members_only
def start_game(request: HttpRequest, own: Membership) -> HttpResponse:
    setup = club_tables.setup_of(own.club, asked_for(request))
    return redirect(club_tables.start_game(host=own.user, setup=setup, **client_seed_in(request)))


@table_action
def keep_company(request: HttpRequest, table_id: str) -> HttpResponse:
    return redirect(company.keep_company(table_id=table_id, user=ensure_player(request)))


@require_safe
@never_cache
@COSTLY_PAGES.guard
def calendar(request: HttpRequest, club_id: str, key: str) -> HttpResponse:
    own = get_object_or_404(Membership.objects.current(), club=club_id, feed_key=key)
    feed = meetings.feed(own.club, f"{request.scheme}://{request.get_host()}")
    return HttpResponse(feed, content_type="text/calendar; charset=utf-8")
