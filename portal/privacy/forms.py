from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.limits import Limit

ATTEMPTS = Limit("deletion-attempts", count=10, seconds=5 * 60)


class DeletionForm(forms.Form):
    password = forms.CharField(
        label=_("Password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
    is_sure = forms.BooleanField(label=_("I understand that this cannot be undone"))

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if not (user.password and user.has_usable_password()):
            del self.fields["password"]

    def clean_password(self) -> None:
        ATTEMPTS.spend(self.user.pk)
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(gettext("This is not your current password."))
