from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.tables.domain.combinations import TABLE_SIZES
from games.tables.models import Preset, Table
from games.tables.models.tables import TableQuerySet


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
