"""Form fields for the conventions, derived from the engine's declarations."""

from django import forms

from games.engine import CONVENTIONS
from games.wording.conventions import TEXTS, Setting


def convention_field(key: str) -> forms.Field:
    convention, (label, help_text) = CONVENTIONS[key], TEXTS[key]
    values, default = convention.values, convention.default
    if convention.is_switch:
        return forms.BooleanField(label=label, help_text=help_text, initial=default, required=False)
    if isinstance(values, range):
        return forms.IntegerField(
            label=label, help_text=help_text, initial=default, min_value=values[0], max_value=values[-1]
        )
    choices = [(value, Setting(key, value).label) for value in values]
    return forms.TypedChoiceField(
        label=label, help_text=help_text, initial=default, choices=choices, coerce=int
    )
