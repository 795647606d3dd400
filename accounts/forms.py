"""allauth's forms, in our words."""

from functools import partial
from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import emails, first_admin
from accounts.fields import NameField
from accounts.models import User
from core.limits import Limit, client_address

NEW_ACCOUNTS = Limit("new-accounts", count=120, seconds=60 * 60)
RESET_MAILS = Limit("reset-mails", count=5, seconds=60 * 60)
EMAIL_CHANGES = Limit("email-changes", count=10, seconds=60 * 60)

PASSWORD_HELP = _("At least 8 characters, not only digits, and not a common password.")
NO_MAIL_HELP = _("This portal sends no mail, so only its staff can use the address.")
NEW_PASSWORD_LABELS = {"password1": _("New password"), "password2": _("New password again")}
AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class Reworded(forms.Form):
    """Replaces labels and help, and drops the placeholders that only repeat them."""

    labels: dict[str, StrOrPromise] = {}
    help_texts: dict[str, StrOrPromise] = {"password1": PASSWORD_HELP}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            field.help_text = self.help_texts.get(name, field.help_text)
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs.update(AS_TYPED)
        if "email" in self.fields and not settings.SENDS_MAIL:
            self.fields["email"].help_text = NO_MAIL_HELP


class SignupForm(Reworded, allauth.SignupForm):  # type: ignore[misc]  # allauth narrows clean()
    labels = {"username": _("Name"), "email": _("Email (optional)"), "password1": _("Password")}
    help_texts = {
        "username": _("Other players will see it. 2 to 20 characters; spaces are fine."),
        "email": _("For resetting a forgotten password. We will send a link there to confirm it."),
        "password1": PASSWORD_HELP,
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name = self.fields["username"]
        self.fields["username"] = NameField(label=name.label, help_text=name.help_text, widget=name.widget)
        # A taken name should not cost the password that was typed with it. The page is never cached.
        self.fields["password1"].widget.render_value = True

    def save(self, request: HttpRequest) -> Any:
        NEW_ACCOUNTS.spend(client_address(request))
        return super().save(request)


class FirstAdminForm(SignupForm):
    def save(self, request: HttpRequest) -> Any:
        return first_admin.appoint(key=request.GET.get("key", ""), account=partial(super().save, request))


class LoginForm(Reworded, allauth.LoginForm):
    labels = {"login": _("Name or email"), "password": _("Password")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs["autocomplete"] = "username"


class ReauthenticateForm(Reworded, allauth.ReauthenticateForm):
    labels = {"password": _("Password")}


class ChangePasswordForm(Reworded, allauth.ChangePasswordForm):
    labels = {"oldpassword": _("Current password"), **NEW_PASSWORD_LABELS}


class SetPasswordForm(Reworded, allauth.SetPasswordForm):
    labels = {**NEW_PASSWORD_LABELS}


class ResetPasswordForm(Reworded, allauth.ResetPasswordForm):
    labels = {"email": _("Email")}

    def clean_email(self) -> str:
        email = super().clean_email()
        self.users = list(User.objects.with_email(email).filter(is_active=True))
        return email

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        # Unknown addresses count too, or the refusal would tell which are known.
        RESET_MAILS.spend(self.cleaned_data["email"])
        return super().save(request, **kwargs)


class ResetPasswordKeyForm(Reworded, allauth.ResetPasswordKeyForm):
    labels = {**NEW_PASSWORD_LABELS}


class AddEmailForm(Reworded, allauth.AddEmailForm):
    labels = {"email": _("New email")}
    help_texts = {"email": _("We will send a link there to confirm it.")}

    def clean_email(self) -> str:
        email = super().clean_email()
        emails.check_free(email)
        return email

    def save(self, request: HttpRequest) -> Any:
        EMAIL_CHANGES.spend(request.user.pk)
        return super().save(request)
