from __future__ import annotations

import json
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache
from typing import Any, cast
from zoneinfo import available_timezones

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.bots import Level
from games.engine import Conventions
from games.tables.models import Preset
from games.tournaments.models import Match, Tournament
from games.tournaments.models.notices import MAX_NOTICE_LENGTH
from games.tournaments.models.tournaments import (
    MAX_COMPUTERS_IN_CLUB,
    MAX_DEALS,
    MAX_ENTRANTS,
    MAX_FEE,
    MAX_FILL,
    MAX_MINUTES,
    MAX_ROUNDS,
)
from games.tournaments.services.planning import PLAN, START_FORMAT, as_shown
from games.wording.players import level_choices

FURTHEST_START = timedelta(days=366)
START_FIELDS = {"starts_at", "time_zone"}
RULES = Conventions().rules
# A game that ends on the way down may end this far below the losing score.
LOWEST_SCORE = 2 * RULES.losing_score
HIGHEST_SCORE = RULES.winning_score + 2 * RULES.highest_bid


@cache
def zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones() - {"localtime"})]


def break_choices() -> list[tuple[int, str]]:
    short = [(each, ngettext("%d second", "%d seconds", each) % each) for each in (15, 30)]
    return short + [
        (each * 60, ngettext("%d minute", "%d minutes", each) % each) for each in (1, 2, 5, 10, 15, 30)
    ]


class TournamentForm(forms.ModelForm[Tournament]):
    """Once valid, its `cleaned_data` is a plan for `services.create`."""

    preset = forms.ModelChoiceField(
        Preset.objects.offered(),
        label=_("Preset"),
        empty_label=None,
        help_text=_("The conventions and the clock at every table."),
    )
    break_seconds = forms.TypedChoiceField(
        label=_("Break between rounds"), choices=break_choices, coerce=int, initial=60
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zone_choices)

    class Meta:
        model = Tournament
        fields = PLAN
        widgets = {
            "format": forms.RadioSelect,
            "starts_at": forms.DateTimeInput({"type": "datetime-local"}, format=START_FORMAT),
        }
        help_texts = {
            "deals": _("A deal takes about three minutes. Multiples of 12 suit tables of any size."),
            "round_minutes": _("When the time is up, each table finishes the deal in play."),
            "starts_at": _("Leave it empty to start the tournament yourself."),
            "needs_check_in": _("In the last 30 minutes before the start. Whoever does not is left out."),
            "fill_to": _("If fewer come, computer players make up this number. 0 adds none."),
            "fee": _("In play points. All the fees go to the prizes."),
            "is_rated": _("For registered players only. A table with a computer player is never rated."),
            "is_public": _("Otherwise only those who have the link can find it."),
        }

    def __init__(
        self, data: QueryDict | None, *, instance: Tournament | None = None, is_in_club: bool = False
    ) -> None:
        super().__init__(data, instance=instance)
        if instance is None and data is None:
            self.fields["time_zone"].widget.attrs["data-takes-own-zone"] = True
        bounds = {
            "rounds": (1, MAX_ROUNDS),
            "deals": (1, MAX_DEALS),
            "round_minutes": (1, MAX_MINUTES),
            "fill_to": (0, MAX_COMPUTERS_IN_CLUB if is_in_club else MAX_FILL),
            "fee": (0, MAX_FEE),
        }
        for name, (low, high) in bounds.items():
            self.fields[name].widget.attrs.update(min=low, max=high)
        if is_in_club:
            del self.fields["is_public"], self.fields["fee"], self.fields["prizes"]

    def full_clean(self) -> None:
        """The start is typed in the zone that is chosen beside it."""
        zone = self.data.get("time_zone", "")
        with timezone.override(zone if zone in dict(zone_choices()) else None):
            super().full_clean()

    def clean_starts_at(self) -> datetime | None:
        starts_at: datetime | None = self.cleaned_data["starts_at"]
        now = timezone.now()
        if starts_at and starts_at <= now:
            raise forms.ValidationError(gettext("This time has passed. Check the date and the time zone."))
        if starts_at and starts_at > now + FURTHEST_START:
            raise forms.ValidationError(gettext("The start must be within a year."))
        return starts_at


class SeenField(forms.Field):
    """What a form showed when it was opened, by which a service tells that it has gone stale."""

    def __init__(self, kind: type) -> None:
        super().__init__(required=False, widget=forms.HiddenInput)
        self.kind = kind

    def prepare_value(self, value: object) -> object:
        return json.dumps(value) if isinstance(value, self.kind) else value

    def to_python(self, value: str | None) -> object:
        if not value:
            return None
        with suppress(ValueError, RecursionError):
            if isinstance(seen := json.loads(value), self.kind):
                return seen
        raise forms.ValidationError(gettext("This form is damaged. Open it again."))


class EditForm(TournamentForm):
    """Once valid, its `cleaned_data` has only what was edited, for `services.edit`."""

    seen = SeenField(dict)

    def __init__(self, data: QueryDict | None, *, instance: Tournament) -> None:
        super().__init__(data, instance=instance, is_in_club=bool(instance.club_id))
        self.shown = as_shown(instance)
        self.initial.update(self.shown, seen=self.shown)
        # A list that lacked the present value would quietly choose another.
        presets = Preset.objects.filter(Q(is_retired=False) | Q(pk=instance.preset_id))
        cast("forms.ModelChoiceField[Preset]", self.fields["preset"]).queryset = presets
        seconds = instance.break_seconds
        breaks = {seconds: ngettext("%d second", "%d seconds", seconds) % seconds, **dict(break_choices())}
        cast(forms.ChoiceField, self.fields["break_seconds"]).choices = sorted(breaks.items())

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        seen = data["seen"] = data.get("seen") or self.shown
        edited = {field for field in PLAN if field in data and _plain(data[field]) != seen.get(field)}
        # The start is a time in a zone. Left alone it is not judged: it may be past, or in a repeated hour.
        if any(self.data.get(field, "") != seen.get(field) for field in START_FIELDS):
            edited |= START_FIELDS
        else:
            edited -= START_FIELDS
            self.errors.pop("starts_at", None)
        return {field: value for field, value in data.items() if field in {*edited, "seen"}}

    def _post_clean(self) -> None:
        """The service checks the plan, once the edits have met what is stored."""


def _plain(value: object) -> object:
    return value.pk if isinstance(value, Preset) else value


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label=_("Announcement"),
        max_length=MAX_NOTICE_LENGTH,
        widget=forms.Textarea({"rows": 3, "autofocus": True}),
        help_text=_("Every entrant sees it at once, on whatever page they are."),
    )


class ComputersForm(forms.Form):
    count = forms.IntegerField(label=_("How many"), min_value=1, max_value=MAX_ENTRANTS, initial=1)
    level = forms.TypedChoiceField(
        label=_("Level"), choices=level_choices, coerce=Level, initial=Level.MEDIUM
    )


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=MAX_NOTICE_LENGTH,
        help_text=_("It goes into the tournament’s log, which everyone can read."),
    )


class CancellationForm(ReasonForm):
    ends_series = forms.BooleanField(
        label=_("End the whole series"),
        required=False,
        help_text=_("Otherwise the next tournament of the series takes its place."),
    )


class CorrectionForm(ReasonForm):
    seen = SeenField(list)

    def __init__(self, data: QueryDict | None, *, match: Match) -> None:
        super().__init__(data)
        self.seat_fields = [f"seat_{seat.index}" for seat in match.table.roster]
        for name, seat, result in zip(self.seat_fields, match.table.roster, match.results.all(), strict=True):
            self.fields[name] = forms.IntegerField(
                label=str(seat),
                initial=result.official_score,
                min_value=LOWEST_SCORE,
                max_value=HIGHEST_SCORE,
                required=False,
            )
        self.initial["seen"] = [result.official_score for result in match.results.all()]
        self.order_fields(self.seat_fields)

    def clean(self) -> dict[str, object]:
        data = self.cleaned_data
        scores = [data.get(name) for name in self.seat_fields]
        return {"reason": data.get("reason"), "scores": scores, "seen": data.get("seen")}


class JoiningForm(forms.Form):
    agreed_fee = forms.IntegerField(required=False)
