from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models.preferences import PREFERENCES, Preferences

FORCED_CARDS = [
    ("unknown", _("Against computers and in slow games")),
    ("true", _("At every table")),
    ("false", _("Never")),
]


class PreferencesForm(forms.ModelForm[Preferences]):
    """Once bound, it has only the fields that were sent."""

    class Meta:
        model = Preferences
        fields = PREFERENCES
        widgets = dict.fromkeys(["speed", "hand_order", "cloth"], forms.RadioSelect)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["plays_forced_cards"].widget.choices = FORCED_CARDS
        if self.is_bound:
            self.fields = {name: field for name, field in self.fields.items() if name in self.data}

    def show_switch(self, *, by_default: bool) -> None:
        self.fields["plays_forced_cards"].widget = forms.CheckboxInput()
        self.initial = {
            **self.initial,
            "plays_forced_cards": self.instance.forced_cards_play(by_default=by_default),
        }
