"""Where allauth meets our names, guests and mail queue."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.forms import BaseForm
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import alerts, emails, names, services
from accounts.alerts import Alert
from accounts.backends import login_in
from accounts.mail import outbox
from accounts.mail.links import absolute_url
from accounts.models import NAME_TAKEN, SiteSettings, User
from core.limits import Limit, LimitExceeded

MAX_EMAIL_LENGTH = 254
MAX_PASSWORD_LENGTH = 128
# allauth's own count for an account varies with the Host header and the name's spelling.
WRONG_PASSWORDS = Limit("wrong-passwords", count=10, seconds=5 * 60)


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_password_mismatch": _(
            "Wrong email or password. If your email is not confirmed, use your name."
        ),
        "email_taken": emails.EMAIL_TAKEN,
        "enter_current_password": _("This is not your current password."),
        "incorrect_password": _("This is not your current password."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
        "username_password_mismatch": _("Wrong name or password."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.tidy_name(username)
        names.validate_name(name)
        if not shallow and User.objects.resembling(name).exists():
            raise ValidationError(NAME_TAKEN, code="unique")
        return name

    def clean_email(self, email: str) -> str:
        MaxLengthValidator(MAX_EMAIL_LENGTH)(email)
        return email

    def validate_unique_email(self, email: str) -> str:
        emails.check_free(email)
        return email

    def clean_password(self, password: str, user: Any = None) -> str:
        MaxLengthValidator(MAX_PASSWORD_LENGTH)(password)
        return super().clean_password(password, user)

    def save_user(self, request: HttpRequest, user: Any, form: BaseForm, commit: bool = True) -> User:
        return services.register(
            name=form.cleaned_data["username"],
            email=form.cleaned_data["email"],
            password=form.cleaned_data["password1"],
            guest=request.user if request.user.is_authenticated else None,
        )

    def authenticate(self, request: HttpRequest, **credentials: Any) -> AbstractBaseUser | None:
        login = login_in(credentials)
        owner = User.objects.known_as(login).first()
        target = owner.pk if owner else f"unknown {names.search_key(login)}"
        # Counted before the check, or guesses that are sent at once would all be tried.
        try:
            WRONG_PASSWORDS.spend(target)
        except LimitExceeded:
            raise self.validation_error("too_many_login_attempts") from None
        if user := super().authenticate(request, **credentials):
            WRONG_PASSWORDS.refund(target)
        return user

    def set_password(self, user: Any, password: str) -> None:
        super().set_password(user, password)
        WRONG_PASSWORDS.forget(user.pk)
        alerts.send(user.pk, Alert.SESSION_ENDED)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return absolute_url(reverse("account_confirm_email", args=[emailconfirmation.key]))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return absolute_url(urlsplit(super().get_reset_password_from_key_url(key)).path)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # Rendered here, where the reader's language is active.
        ours = {"home_url": absolute_url("/"), "this_site": SiteSettings.objects.current()}
        mail = self.render_mail(template_prefix, email, context | ours)
        outbox.post(to=email, subject=str(mail.subject), body=str(mail.body))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_email_verification_redirect_url(self, email_address: Any) -> str:
        return reverse("account")
