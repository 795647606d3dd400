from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.replay.uploads import MAX_BYTES


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("A record's file"),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".json,.txt,application/json"}),
    )
    text = forms.CharField(
        label=_("Or paste the record"),
        required=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "autocapitalize": "none"}),
    )

    def clean(self) -> dict[str, Any]:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text")
        if file and text:
            raise forms.ValidationError(_("Choose a file or paste a record, but not both."))
        if not file and not text and not self.errors:
            raise forms.ValidationError(_("Choose a file, or paste a record."))
        return self.cleaned_data

    def record(self) -> bytes:
        """One byte more than the limit is enough for the record to be refused."""
        file = self.cleaned_data["file"]
        return bytes(file.read(MAX_BYTES + 1) if file else self.cleaned_data["text"].encode())


class PlaceForm(forms.Form):
    """The query of a link. Whatever is missing or garbled falls back to its default."""

    deal = forms.IntegerField()
    move = forms.IntegerField()
    seat = forms.IntegerField()

    def number(self, name: str, default: int) -> int:
        self.is_valid()
        return int(self.cleaned_data.get(name, default))
