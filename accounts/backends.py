from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.auth.base_user import AbstractBaseUser
from django.http import HttpRequest

from accounts.models import User


class NameOrEmailBackend(AuthenticationBackend):
    """allauth's backend, given the name as it is stored: on SQLite it would miss Cyrillic in another case."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> AbstractBaseUser | None:  # type: ignore[override]
        if user := User.objects.named(credentials.get("username") or "").first():
            credentials["username"] = user.username
        return super().authenticate(request, **credentials)
