from __future__ import annotations

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.engine import CONVENTIONS
from games.tables.domain.clock import Clock
from games.tables.domain.combinations import TABLE_SIZES, usual_size
from games.tables.models import Preset, Table
from games.tables.models.tables import TableQuerySet
from games.tables.models.terms import ME, OPEN, agree
from games.tables.web.convention_fields import convention_field
from games.wording.players import level_choices


class FilterForm(forms.Form):
    """A value that makes no sense filters nothing."""

    size = forms.TypedChoiceField(
        label=_("Players"),
        choices=[("", pgettext_lazy("players", "Any")), *((size, size) for size in TABLE_SIZES)],
        coerce=int,
        required=False,
    )
    preset = forms.ModelChoiceField(
        Preset.objects.offered(),
        label=_("Preset"),
        empty_label=pgettext_lazy("preset", "Any"),
        required=False,
    )
    kind = forms.ChoiceField(
        label=_("Game"),
        choices=[
            ("", pgettext_lazy("game", "Any")),
            ("rated", _("Rated")),
            ("casual", _("Casual")),
            ("staked", _("With a stake")),
            ("free", _("No stake")),
        ],
        required=False,
    )

    def tables(self) -> TableQuerySet:
        self.is_valid()
        chosen = {name: value for name, value in self.cleaned_data.items() if value}
        kinds: dict[str, dict[str, int]] = {
            "rated": {"is_rated": True},
            "casual": {"is_rated": False},
            "staked": {"stake__gt": 0},
            "free": {"stake": 0},
        }
        kind = kinds.get(chosen.pop("kind", ""), {})
        return Table.objects.filter(is_public=True, is_sealed=False, **chosen, **kind)


class TableForm(forms.Form):
    """A new table under one preset. Once valid, it has `seats` and `terms`."""

    size = forms.TypedChoiceField(
        label=_("Players"),
        choices=[(size, size) for size in TABLE_SIZES],
        coerce=int,
        widget=forms.RadioSelect,
    )
    clock = forms.TypedChoiceField(label=_("Clock"), coerce=Clock.parse)
    stake = forms.IntegerField(label=_("Stake"), required=False)
    rated = forms.BooleanField(label=_("Rated game"), required=False)
    public = forms.BooleanField(
        label=_("Show in the lobby"),
        help_text=_("Otherwise only those who have the link can find the table."),
        initial=True,
        required=False,
    )

    def __init__(self, data: QueryDict | None, *, preset: Preset) -> None:
        initial = {"size": usual_size(preset.conventions), "stake": preset.min_stake}
        super().__init__(data, initial=initial | preset.conventions.as_dict())
        self.preset = preset
        self.fields["clock"].choices = [(str(each), each.label) for each in preset.offered_clocks]  # type: ignore[attr-defined]
        self.fields["stake"].help_text = gettext(
            "From %(low)d to %(high)d play points. Payout: %(method)s."
        ) % {
            "low": preset.min_stake,
            "high": preset.max_stake,
            "method": preset.get_payout_display().lower(),
        }
        computers = [
            (level, gettext("Computer: %(level)s") % {"level": name}) for level, name in level_choices()
        ]
        for number in range(2, max(TABLE_SIZES) + 1):
            self.fields[f"seat_{number}"] = forms.ChoiceField(
                label=gettext("Seat %(number)d") % {"number": number},
                choices=[(OPEN, gettext("A person")), *computers],
                required=False,
            )
        self.adjustable = [key for key in CONVENTIONS if key in preset.adjustable]
        self.fields.update({key: convention_field(key) for key in self.adjustable})

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        # The readable values are judged even if others are not, so that the host sees every fault at once.
        size = data.get("size", self.initial["size"])
        self.seats = [ME, *(data.get(f"seat_{number}") or OPEN for number in range(2, size + 1))]
        try:
            self.terms = agree(
                preset=self.preset,
                seats=self.seats,
                conventions={key: data[key] for key in self.adjustable if key in data},
                clock=data.get("clock"),
                stake=data.get("stake") or 0,
                is_rated=data["rated"],
                is_public=data["public"],
            )
        except forms.ValidationError as error:
            for name, messages in error.message_dict.items():
                if name not in self.errors:
                    self.refuse(name, messages[0])

    def refuse(self, name: str, message: str) -> None:
        """Show a message at its field or, where the page has no such field, at the top."""
        self.add_error(name if name in self.fields and self.shows(name) else None, message)

    def shows(self, name: str) -> bool:
        return {"stake": bool(self.preset.max_stake), "rated": self.preset.may_be_rated}.get(name, True)

    @property
    def convention_groups(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """Each group's title and fields, and whether it has anything that the host must see."""
        titles = {True: gettext("The nine classic conventions"), False: gettext("Further conventions")}
        groups = []
        for classic, title in titles.items():
            fields = [self[key] for key in self.adjustable if CONVENTIONS[key].classic == classic]
            if fields:
                touched = self.is_bound and any(
                    each.errors or each.name in self.changed_data for each in fields
                )
                groups.append((title, fields, touched))
        return groups
