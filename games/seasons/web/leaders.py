"""A club's members and its settings."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import clubs
from accounts.models import Membership, Role
from core.errors import Refused
from core.views import form_page
from games.seasons import meetings, turnover
from games.seasons.web.forms import AboutForm, MeetingForm, SeasonForm
from games.seasons.web.guards import leaders_only, members_only


@require_safe
@members_only
def members(request: HttpRequest, own: Membership) -> HttpResponse:
    shown = (own.club.memberships if own.is_leader else own.club.members).select_related("user")
    in_order = sorted(shown, key=lambda each: (Role.values.index(each.role), each.user.name_key))
    context = {"own": own, "club": own.club, "members": [(each, own.outranks(each)) for each in in_order]}
    return render(request, "clubs/members.html", context)


@require_POST
@leaders_only
def change_member(request: HttpRequest, own: Membership, member_id: int) -> HttpResponse:
    match request.POST.get("action"):
        case "remove":
            clubs.remove(club_id=own.club_id, user=own.user, member_id=member_id)
        case "readmit":
            clubs.readmit(club_id=own.club_id, user=own.user, member_id=member_id)
        case (Role.OWNER | Role.ORGANISER | Role.MEMBER) as role:
            clubs.set_role(club_id=own.club_id, user=own.user, member_id=member_id, role=Role(role))
        case _unknown:
            raise BadRequest
    return redirect("clubs:members", own.club_id)


@form_page
@leaders_only
def settings(request: HttpRequest, own: Membership) -> HttpResponse:
    """Each part is saved alone, by a button of its name."""

    def sent(part: str) -> QueryDict | None:
        return request.POST if request.POST.get("save") == part else None

    season = own.club.seasons.get(is_over=False)
    forms = {
        "about": AboutForm(sent("about"), own=own),
        "meeting": MeetingForm(sent("meeting"), own=own),
        "ending": SeasonForm(sent("ending"), own=own, season=season),
    }
    services: list[Callable[..., None]] = [clubs.edit, meetings.set_meeting, turnover.set_end]
    for form, save in zip(forms.values(), services, strict=True):
        if form.is_valid():
            try:
                save(club_id=own.club_id, user=own.user, **form.cleaned_data)
            except Refused as refusal:
                form.add_error(refusal.field or None, str(refusal))
            else:
                return redirect(own.club)
    return render(request, "clubs/settings.html", {"own": own, "club": own.club, "season": season, **forms})


@require_POST
@leaders_only
def replace_invite(request: HttpRequest, own: Membership) -> HttpResponse:
    clubs.replace_invite(club_id=own.club_id, user=own.user)
    messages.success(request, _("The club has a new link. The old one no longer works."))
    return redirect(own.club)
