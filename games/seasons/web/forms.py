from datetime import datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Membership
from accounts.models.clubs import MAX_CLUB_NAME, MAX_CLUB_NOTICE
from games.seasons.models import MAX_OBJECTION, Meeting, Season
from games.tournaments.forms import zone_choices

LONGEST = timedelta(days=366)


class NewClubForm(forms.Form):
    name = forms.CharField(label=_("The club’s name"), max_length=MAX_CLUB_NAME)


class AboutForm(NewClubForm):
    notice = forms.CharField(
        label=pgettext_lazy("club", "Notice"),
        max_length=MAX_CLUB_NOTICE,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Members see it at the top of the club’s page."),
    )
    is_listed = forms.BooleanField(
        label=_("Show in the list of clubs"),
        required=False,
        help_text=_("Then anybody can read its name, and join without the link."),
    )

    def __init__(self, data: QueryDict | None, *, own: Membership) -> None:
        super().__init__(data, initial={name: getattr(own.club, name) for name in self.base_fields})
        if not own.is_owner:
            del self.fields["name"], self.fields["is_listed"]


class MeetingForm(forms.Form):
    weekday = forms.TypedChoiceField(
        label=_("Day"),
        choices=[("", _("No weekly time")), *WEEKDAYS.items()],
        coerce=int,
        empty_value=None,
        required=False,
    )
    at = forms.TimeField(
        label=pgettext_lazy("part of a form", "Time"),
        required=False,
        initial=time(19),
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zone_choices)

    def __init__(self, data: QueryDict | None, *, own: Membership) -> None:
        super().__init__(data, initial={"time_zone": own.user.zone.key})
        for meeting in Meeting.objects.filter(club=own.club):
            local = meeting.first_at.astimezone(ZoneInfo(meeting.time_zone))
            self.initial = {"weekday": local.weekday(), "at": local.time(), "time_zone": meeting.time_zone}

    def clean(self) -> None:
        if self.cleaned_data.get("weekday") is not None and self.cleaned_data.get("at", "") is None:
            self.add_error("at", gettext("Give the time."))


class SeasonForm(forms.Form):
    """Once valid, its `cleaned_data` is for `turnover.set_end`."""

    number = forms.IntegerField(widget=forms.HiddenInput)
    last_day = forms.DateField(
        label=_("The last day"),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        help_text=_("The season ends at midnight after it, in your time zone."),
    )

    def __init__(self, data: QueryDict | None, *, own: Membership, season: Season) -> None:
        self.zone = own.user.zone
        last_day = timezone.localdate(season.last_moment, self.zone)
        super().__init__(data, initial={"number": season.number, "last_day": last_day})

    def clean(self) -> dict[str, Any]:
        data, today = self.cleaned_data, timezone.localdate(timezone=self.zone)
        if day := data.pop("last_day", None):
            if not today <= day <= today + LONGEST:
                raise forms.ValidationError({"last_day": gettext("Choose a day within the next year.")})
            data["ends_at"] = datetime.combine(day + timedelta(days=1), time(), self.zone)
        return data


class ObjectionForm(forms.Form):
    reason = forms.CharField(label=_("What is wrong?"), max_length=MAX_OBJECTION, required=False)


class RulingForm(forms.Form):
    revision = forms.IntegerField()
    stands = forms.BooleanField(required=False)
