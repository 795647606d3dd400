from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.auth.base_user import AbstractBaseUser
from django.http import HttpRequest

from accounts.models import User


def login_in(credentials: dict[str, Any]) -> str:
    """What was typed for a name or an email. Where allauth gives both, the name is the surer."""
    return credentials.get("username") or credentials.get("email") or ""


class NameOrEmailBackend(AuthenticationBackend):
    """allauth's backend, told whose password to check. It would take an email that nobody has confirmed."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> AbstractBaseUser | None:  # type: ignore[override]
        user = User.objects.known_as(login_in(credentials)).first()
        name = user.username if user else ""
        return super().authenticate(request, username=name, password=credentials.get("password"))
