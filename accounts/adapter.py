"""Where allauth meets our names, guests and mail queue."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import alerts, names, services, tasks
from accounts.alerts import Alert
from accounts.models import NAME_TAKEN, Letter, User

MAX_EMAIL_LENGTH = 254
MAX_PASSWORD_LENGTH = 128


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_password_mismatch": _("Wrong email or password."),
        "email_taken": _("Another account has this email. If it is yours, log in or reset its password."),
        "enter_current_password": _("This is not your current password."),
        "incorrect_password": _("This is not your current password."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
        "username_password_mismatch": _("Wrong name or password."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = User.normalize_username(username)
        names.validate_name(name)
        if not shallow and User.objects.resembling(name).exists():
            raise ValidationError(NAME_TAKEN, code="unique")
        return name

    def clean_email(self, email: str) -> str:
        MaxLengthValidator(MAX_EMAIL_LENGTH)(email)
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

    def set_password(self, user: Any, password: str) -> None:
        super().set_password(user, password)
        alerts.send(user.pk, Alert.SESSION_ENDED)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # Rendered here, where the reader's language is active.
        mail = self.render_mail(template_prefix, email, context)
        Letter.objects.create(to=email, subject=str(mail.subject), body=str(mail.body))
        # If the broker is down, the letter waits for the periodic look.
        transaction.on_commit(lambda: tasks.send_mail.delay(), robust=True)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """One count for each account. allauth's key varies with the Host header and the name's spelling."""
        login = credentials.get("email") or credentials.get("username", "")
        owner = User.objects.filter(emailaddress__email=login.lower()).first()
        return names.name_key(owner.username if owner else login)
