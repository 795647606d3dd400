"""A new scorepad, and one deal as people count it: cards and marriages apart."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Club
from accounts.names import name_key
from core.errors import Refused
from games.engine import Conventions, Marriage, Standing, Verb
from games.engine.scoring import DealResult
from games.scorepad import checks
from games.scorepad.sheet import Scored, Sheet
from games.tables.domain.combinations import TABLE_SIZES
from games.tables.models import Preset

ENDINGS = (Verb.PLAY, Verb.CONCEDE, Verb.FORFEIT)


class NewPadForm(forms.Form):
    preset = forms.ModelChoiceField(Preset.objects.none(), label=_("Rules"), empty_label=None)

    def __init__(
        self, *args: Any, languages: Collection[str], club: Club | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.fields["preset"].queryset = Preset.objects.offered_to(languages)  # type: ignore[attr-defined]
        self.members = [each.user for each in club.members.select_related("user")] if club else []
        if club:
            self.fields["preset"].required = False
            self.fields["preset"].empty_label = gettext("The club’s rules")  # type: ignore[attr-defined]
        hints = {"list": "members"} if club else {"autocomplete": "off"}
        for number in range(1, max(TABLE_SIZES) + 1):
            self.fields[f"player_{number}"] = forms.CharField(
                label=gettext("Player %(number)d") % {"number": number},
                required=number <= min(TABLE_SIZES),
                max_length=100,
                widget=forms.TextInput({"autocapitalize": "words", **hints}),
            )
        self.order_fields([name for name in self.fields if name != "preset"])

    @property
    def players(self) -> list[str]:
        """In a club, a member's name needs no @."""
        accounts = {
            name_key(name): f"@{user.username}"
            for user in self.members
            for name in (user.username, user.nickname)
        }
        typed = [name for key, name in self.cleaned_data.items() if key.startswith("player_") and name]
        return [accounts.get(name_key(name), name) for name in typed]


class DealForm(forms.Form):
    """`cards_SEAT` is a player's card points, or what the talon gives a resting dealer."""

    deal = forms.IntegerField(min_value=1, max_value=1000)
    replaces = forms.IntegerField(required=False)
    declarer = forms.IntegerField(error_messages={"required": _("Choose the declarer.")})
    contract = forms.IntegerField(error_messages={"required": _("Choose the contract.")})
    ended_by = forms.TypedChoiceField(choices=[(each, each) for each in ENDINGS], coerce=Verb)
    dark = forms.BooleanField(required=False)

    def __init__(self, *args: Any, sheet: Sheet, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sheet = sheet
        for seat in range(len(sheet.names)):
            self.fields[f"cards_{seat}"] = forms.IntegerField(required=False, min_value=0, max_value=999)
            self.fields[f"empty_trick_{seat}"] = forms.BooleanField(required=False)
        for marriage in sheet.conventions.rules.marriages:
            self.fields[field_of(marriage)] = forms.IntegerField(required=False)

    def result(self) -> DealResult:
        """Raises Refused."""
        data, conventions = self.cleaned_data, self.sheet.conventions
        standing = self.sheet.before(data["deal"])
        points = [0] * standing.players
        no_trick = set()
        if standing.resting is not None:
            points[standing.resting] = self._talon(standing.resting)
        if data["ended_by"] is Verb.PLAY:
            for seat, cards in self._cards(standing, conventions).items():
                declared = (
                    each.points for each in conventions.rules.marriages if data[field_of(each)] == seat
                )
                points[seat] = cards + sum(declared)
                # Without bolts nobody is asked about an empty trick, which a marriage may have needed.
                took_one = data[f"empty_trick_{seat}"] if conventions.bolts else points[seat]
                if not (cards or took_one):
                    no_trick.add(seat)
        return DealResult(
            data["declarer"],
            data["contract"],
            tuple(points),
            frozenset(no_trick),
            data["ended_by"],
            data["dark"],
        )

    def _talon(self, dealer: int) -> int:
        points: int | None = self.cleaned_data[f"cards_{dealer}"]
        is_bomb = self.sheet.conventions.rules.has_bomb and self.cleaned_data["ended_by"] is Verb.CONCEDE
        if points is None and not is_bomb:
            raise Refused(gettext("Enter what the talon gives the dealer."))
        return points or 0

    def _cards(self, standing: Standing, conventions: Conventions) -> dict[int, int]:
        """One player's may be left out, where all the cards are taken."""
        given = {
            seat: self.cleaned_data[f"cards_{seat}"]
            for seat in range(standing.players)
            if seat != standing.resting
        }
        known = {seat: cards for seat, cards in given.items() if cards is not None}
        total, spare = sum(known.values()), checks.out_of_play(standing, conventions)
        rest, missing = conventions.rules.card_points - total, given.keys() - known.keys()
        if len(missing) > (spare == {0}):
            raise Refused(gettext("Enter the points in each player's cards."))
        if rest < 0 or (not missing and rest not in spare):
            if spare == {0} or rest < 0:
                message = gettext(
                    "The cards come to %(total)d, but the pack holds 120. Leave the marriages out of them."
                )
            else:
                message = gettext(
                    "The cards come to %(total)d, and no two cards in the other talon make that 120."
                )
            raise Refused(message % {"total": total})
        return known | dict.fromkeys(missing, rest)


def field_of(marriage: Marriage) -> str:
    return f"marriage_{marriage.name.lower()}"


def values_of(deal: Scored, conventions: Conventions) -> dict[str, object]:
    """A deal as the form would hold it, for correcting it."""
    result = deal.result
    owners = next(checks.ways_to_make(result, deal.before, conventions), {})
    values: dict[str, object] = {field_of(marriage): seat for marriage, seat in owners.items()}
    for seat in range(deal.before.players):
        if result.ended_by is Verb.PLAY or seat == deal.before.resting:
            values[f"cards_{seat}"] = cards = checks.card_points(result, owners, seat)
            values[f"empty_trick_{seat}"] = not (cards or seat in result.no_trick)
    chosen = {"declarer": result.declarer, "contract": result.contract, "ended_by": result.ended_by}
    return values | chosen | {"deal": deal.outcome.number, "dark": result.is_dark}
