from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.models import SignUp, SiteSettings
from accounts.site import change_site
from games.tables.domain.combinations import objections
from games.tables.models import Preset


class SiteForm(forms.ModelForm[SiteSettings]):
    sign_up = forms.ChoiceField(
        label=_("Who may come in"),
        choices=SignUp.choices,
        widget=forms.RadioSelect,
        help_text=_("“For members only” shows others nothing but the login page. It shuts out guests too."),
    )
    language = forms.ChoiceField(
        label=_("Default language"),
        choices=settings.LANGUAGES,
        help_text=_("For browsers that ask for none that the portal speaks."),
    )
    preset = forms.ModelChoiceField(
        Preset.objects.offered(),
        label=_("Default rules"),
        empty_label=None,
        help_text=_("Used by “Play now”."),
    )

    class Meta:
        model = SiteSettings
        fields = ["name", "contact", "sign_up", "language", "preset", "privacy_note"]
        labels = {
            "name": _("The portal’s name"),
            "contact": _("How to reach you"),
            "privacy_note": _("Your part of the privacy page"),
        }
        help_texts = {
            "contact": _("An email, a link or a phone number. Every page shows it, to strangers too."),
            "privacy_note": _("Such as who runs the portal, and in which country its server is."),
        }
        widgets = {"privacy_note": forms.Textarea({"rows": 4})}

    def __init__(self, data: Any) -> None:
        initial = {"preset": Preset.objects.default()}
        super().__init__(data, instance=SiteSettings.objects.stored(), initial=initial)
        self.fields["name"].widget.attrs["placeholder"] = _("Thousand")

    def clean_name(self) -> str:
        """It goes into the subjects of mail, which have one line."""
        return " ".join(self.cleaned_data["name"].split())

    def clean_preset(self) -> Preset:
        preset: Preset = self.cleaned_data["preset"]
        # "Play now" seats three.
        if found := list(objections(preset.conventions, size=3, stake=0)):
            raise forms.ValidationError([message for _field, message in found])
        return preset

    def apply(self) -> None:
        choices = dict(self.cleaned_data)
        choices.pop("preset").make_default()
        change_site(**choices)


class TestMailForm(forms.Form):
    to = forms.EmailField(label=_("Send a test mail to"), max_length=254)
