"""The form for a new table."""

from __future__ import annotations

from dataclasses import dataclass

from django import forms
from django.core.validators import RegexValidator
from django.forms.boundfield import BoundWidget
from django.http import QueryDict
from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.engine import CONVENTIONS, Conventions
from games.lobby.models import MAX_RULES_NAME, TableSetup
from games.lobby.setups import short_game_deals
from games.tables.domain.clock import SLOW_CLOCKS, Clock
from games.tables.domain.combinations import TABLE_SIZES, usual_size
from games.tables.models import Preset
from games.tables.models.terms import ME, OPEN, SLOW_GAME_DEALS, agree
from games.tables.web.convention_fields import convention_field
from games.wording.players import level_choices

OTHER_SEATS = range(2, max(TABLE_SIZES) + 1)
OF_PLAY = {
    "talon_redeal",
    "jump_bids",
    "marriage_cap",
    "first_lead_marriage",
    "must_overtake",
    "dark",
    "bid_step",
    "must_trump",
    "redeal_below",
    "discard",
    "golden_120",
    "quiet_lead",
}
# Control characters, and the marks that reverse text.
NOT_IN_A_NAME = "[\x01-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


def lengths(size: int) -> dict[str, int]:
    """The deal limits that take one tap."""
    return {"full": 0, "short": short_game_deals(size), "medium": 12}


def slow_lengths(size: int) -> dict[str, int]:
    return {"short": SLOW_GAME_DEALS[size], "medium": 2 * SLOW_GAME_DEALS[size], "full": 0}


def deals(count: int) -> str:
    return ngettext("%(count)s deal", "%(count)s deals", count) % {"count": count}


def title_of_group(key: str) -> str:
    if CONVENTIONS[key].classic:
        return gettext("The nine classic conventions")
    return gettext("Bidding and play") if key in OF_PLAY else gettext("Scoring and the barrel")


@dataclass(frozen=True)
class Group:
    title: str
    fields: list[forms.BoundField]
    # How many differ from the preset.
    changed: int

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


class TableForm(forms.Form):
    """A new table under one preset. Once valid, it has `seats` and `terms`.

    It starts from `conventions`, or else the preset's, and from the company of `setup`, or else open seats.
    """

    size = forms.TypedChoiceField(
        label=_("Players"),
        choices=[(size, size) for size in TABLE_SIZES],
        coerce=int,
        widget=forms.RadioSelect,
    )
    clock = forms.TypedChoiceField(label=_("Clock"), coerce=Clock.parse, required=False, empty_value=None)
    slow_length = forms.ChoiceField(
        label=_("Length"),
        choices=[(name, name) for name in slow_lengths(3)],
        required=False,
        widget=forms.RadioSelect,
    )
    stake = forms.IntegerField(label=_("Stake"), required=False)
    rated = forms.BooleanField(label=_("Rated game"), required=False)
    public = forms.BooleanField(
        label=_("Show in the lobby"),
        help_text=_("Otherwise only those who have the link can find the table."),
        initial=True,
        required=False,
    )
    rules_name = forms.CharField(
        label=_("A name for these rules"),
        max_length=MAX_RULES_NAME,
        required=False,
        validators=[RegexValidator(NOT_IN_A_NAME, _("Use only printable characters."), inverse_match=True)],
    )

    def __init__(
        self,
        data: QueryDict | None,
        *,
        preset: Preset,
        conventions: Conventions | None = None,
        setup: TableSetup | None = None,
    ) -> None:
        self.preset = preset
        self.adjustable = [key for key in CONVENTIONS if key in preset.adjustable]
        super().__init__(data, initial=self._initial(conventions or preset.conventions, setup))
        self.fields["clock"].choices = [  # type: ignore[attr-defined]
            *((str(each), each.label) for each in preset.offered_clocks),
            (gettext("Slow game"), [(text, each.label) for text, each in SLOW_CLOCKS.items()]),
        ]
        self.fields["stake"].help_text = gettext(
            "From %(low)d to %(high)d play points. Payout: %(method)s."
        ) % {
            "low": preset.min_stake,
            "high": preset.max_stake,
            "method": preset.get_payout_display().lower(),
        }
        self._add_seats()
        self.fields.update({key: convention_field(key) for key in self.adjustable})
        if "deal_limit" in self.adjustable:
            self._add_length()

    def _initial(self, conventions: Conventions, setup: TableSetup | None) -> dict[str, object]:
        wanted = conventions.as_dict()
        values = self.preset.conventions.as_dict() | {key: wanted[key] for key in self.adjustable}
        limit, size = values["deal_limit"], usual_size(Conventions.from_dict(values))
        initial: dict[str, object] = {"stake": self.preset.min_stake, **values}
        if setup:
            size = size if limit % len(setup.seats) else len(setup.seats)
            others = [seat for seat in setup.seats if seat != ME]
            initial |= {f"seat_{number}": others[min(number - 2, len(others) - 1)] for number in OTHER_SEATS}
            initial |= {"clock": setup.clock, "rated": setup.is_rated, "public": False}
        length = next((name for name, count in lengths(size).items() if count == limit), "other")
        was_slow = setup is not None and setup.clock in SLOW_CLOCKS
        slow = {count: name for name, count in slow_lengths(size).items() if was_slow}
        return initial | {
            "size": size,
            "length": length,
            "slow_length": slow.get(conventions.deal_limit, "short"),
        }

    def _add_seats(self) -> None:
        computers = [
            (level, gettext("Computer: %(level)s") % {"level": name}) for level, name in level_choices()
        ]
        for number in OTHER_SEATS:
            self.fields[f"seat_{number}"] = forms.ChoiceField(
                label=gettext("Seat %(number)d") % {"number": number},
                choices=[(OPEN, gettext("A person")), *computers],
                required=False,
            )

    def _add_length(self) -> None:
        self.fields["deal_limit"].required = False
        self.fields["length"] = forms.ChoiceField(
            label=gettext("Length"),
            choices=[
                ("full", self._full_length),
                ("short", deals(lengths(3)["short"])),
                ("medium", deals(lengths(3)["medium"])),
                ("other", pgettext("length", "Other")),
            ],
            required=False,
            widget=forms.RadioSelect,
        )

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        # The readable values are judged even if others are not, so that the host sees every fault at once.
        size = data.get("size", self.initial["size"])
        self.seats = [ME, *(data.get(f"seat_{number}") or OPEN for number in range(2, size + 1))]
        if "deal_limit" in data:
            data["deal_limit"] = lengths(size).get(data.get("length", ""), data["deal_limit"] or 0)
        conventions = {key: data[key] for key in self.adjustable if key in data}
        if data.get("clock") in SLOW_CLOCKS.values():
            conventions["deal_limit"] = slow_lengths(size)[data.get("slow_length") or "short"]
        try:
            self.terms = agree(
                preset=self.preset,
                seats=self.seats,
                conventions=conventions,
                clock=data.get("clock"),
                stake=data.get("stake") or 0,
                is_rated=data["rated"],
                is_public=data["public"],
            )
        except forms.ValidationError as error:
            for name, messages in error.message_dict.items():
                if name not in self.errors:
                    self.refuse(name, messages[0])
        if self.only_saves_rules and data.get("rules_name") == "":
            self.add_error("rules_name", gettext("Give the rules a name."))

    @property
    def only_saves_rules(self) -> bool:
        return "save" in self.data

    def refuse(self, name: str, message: str) -> None:
        """Show a message at its field or, where the page has no such field, at the top."""
        self.add_error(name if name in self.fields and self.shows(name) else None, message)

    def shows(self, name: str) -> bool:
        return {"stake": bool(self.preset.max_stake), "rated": self.preset.may_be_rated}.get(name, True)

    @property
    def _full_length(self) -> str:
        return gettext("To %(score)d") % {"score": self.preset.conventions.rules.goal}

    @property
    def short_game_for_four(self) -> str:
        return deals(lengths(4)["short"])

    @property
    def slow_length_choices(self) -> list[tuple[BoundWidget, dict[int, str]]]:
        """Each radio button, with its label at each size of table."""

        def label(count: int) -> str:
            return deals(count) if count else self._full_length

        return [
            (choice, {size: label(slow_lengths(size)[choice.data["value"]]) for size in TABLE_SIZES})
            for choice in self["slow_length"]
        ]

    @property
    def convention_groups(self) -> list[Group]:
        groups: dict[str, list[forms.BoundField]] = {}
        for key in self.adjustable:
            if key != "deal_limit":
                groups.setdefault(title_of_group(key), []).append(self[key])
        return [Group(title, own, sum(map(self._differs, own))) for title, own in groups.items()]

    def _differs(self, field: forms.BoundField) -> bool:
        return field.field.has_changed(getattr(self.preset.conventions, field.name), field.value())
