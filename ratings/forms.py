from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.fields import NameField
from ratings.leaderboards import Leaderboard, Measure
from ratings.models import Period, Pool


class LeaderboardForm(forms.Form):
    """The query string of the leaderboard page."""

    by = forms.TypedChoiceField(choices=Measure.choices, coerce=Measure, required=False)
    period = forms.TypedChoiceField(choices=Period.choices, coerce=Period, required=False)
    pool = forms.TypedChoiceField(choices=Pool.choices, coerce=Pool, required=False)
    everyone = forms.BooleanField(required=False)
    page = forms.IntegerField(min_value=1, required=False)
    q = NameField(
        required=False,
        error_messages={"max_length": _("A name has at most %(limit_value)d characters.")},
    )

    def leaderboard(self) -> Leaderboard:
        """The chosen leaderboard. What a mangled link gets wrong falls back to its default."""
        chosen = {name: self.cleaned_data.get(name) for name in ["by", "period", "pool"]}
        active_only = not self.cleaned_data.get("everyone")
        return Leaderboard(
            active_only=active_only, **{name: choice for name, choice in chosen.items() if choice}
        )
