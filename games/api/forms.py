from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.api.models import Token


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name"]
        help_texts = {"name": _("Which program is it for? Only you see this.")}

    def __init__(self, data: QueryDict | None = None, *, owner: User) -> None:
        super().__init__(data)
        self.owner = owner

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.owner.tokens.filter(name=name).exists():
            raise forms.ValidationError(_("You already have a token with this name."), code="taken")
        return name
