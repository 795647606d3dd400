from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Report
from accounts.models.moderation import MAX_COMMENT_LENGTH, MAX_REASON_LENGTH
from accounts.terms import FOR_GOOD

TERMS = {
    "hour": (pgettext_lazy("term", "An hour"), timedelta(hours=1)),
    "day": (pgettext_lazy("term", "A day"), timedelta(days=1)),
    "week": (pgettext_lazy("term", "A week"), timedelta(days=7)),
    "month": (pgettext_lazy("term", "30 days"), timedelta(days=30)),
    "for-good": (pgettext_lazy("term", "For good"), None),
}


class CommentField(forms.CharField):
    def to_python(self, value: Any) -> str | None:
        # A browser counts a line break as one character, and sends two.
        return super().to_python(value and value.replace("\r\n", "\n"))


class ReportForm(forms.Form):
    reason = forms.ChoiceField(label=_("What is wrong?"), choices=Report.Reason, widget=forms.RadioSelect)
    comment = CommentField(
        label=_("Details (optional)"),
        max_length=MAX_COMMENT_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=pgettext_lazy("moderation", "Reason"),
        help_text=_("It goes into the log, which only moderators see."),
        max_length=MAX_REASON_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
    )


class SanctionForm(ReasonForm):
    """`action` is the button that was pressed."""

    field_order = ["term", "reason"]

    term = forms.ChoiceField(
        label=pgettext_lazy("moderation", "Term"),
        choices=[(key, label) for key, (label, _length) in TERMS.items()],
        initial="day",
    )
    action = forms.ChoiceField(choices=[(each, each) for each in ("mute", "unmute", "ban", "unban")])

    @property
    def until(self) -> datetime | None:
        if self.cleaned_data["action"] in ("unmute", "unban"):
            return None
        _label, length = TERMS[self.cleaned_data["term"]]
        return timezone.now() + length if length else FOR_GOOD
