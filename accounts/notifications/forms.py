from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import ContactSettings, Notification

Kind = Notification.Kind


class Switches(NamedTuple):
    kind: Kind
    is_pushed: bool
    is_mailed: bool


class ContactForm(forms.ModelForm[ContactSettings]):
    """The page shows what is switched on, and the model keeps what is switched off."""

    pushed = forms.MultipleChoiceField(choices=Kind.choices, required=False)
    mailed = forms.MultipleChoiceField(choices=Kind.choices, required=False)

    class Meta:
        model = ContactSettings
        fields = ["has_quiet_nights", "invited_by", "seen_by"]
        labels = {"has_quiet_nights": _("Keep quiet from 22:00 to 8:00")}

    def __init__(self, *args: Any, has_address: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial["pushed"] = list(filter(self.instance.wants_push, Kind.values))
        self.initial["mailed"] = list(filter(self.instance.wants_mail, Kind.values))
        self.fields["mailed"].disabled = not has_address

    @property
    def switches(self) -> Iterator[Switches]:
        pushed, mailed = self["pushed"].value(), self["mailed"].value()
        return (Switches(kind, kind in pushed, kind in mailed) for kind in Kind)

    def save(self, commit: bool = True) -> ContactSettings:
        pushed, mailed = self.cleaned_data["pushed"], self.cleaned_data["mailed"]
        self.instance.unpushed_kinds = [kind for kind in Kind.values if kind not in pushed]
        self.instance.unmailed_kinds = [kind for kind in Kind.values if kind not in mailed]
        self.instance.takes_mail = bool(mailed)
        return super().save(commit)
