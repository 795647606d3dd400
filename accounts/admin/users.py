from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import admin as auth
from django.utils.translation import gettext_lazy as _

from accounts.models import User


class LimitedLoginForm(AdminAuthenticationForm):
    """Logs in through allauth, so that wrong passwords count against the same limit as on the site."""

    def clean(self) -> dict[str, Any]:
        if self.request and not self.errors:
            user = get_adapter().authenticate(self.request, **self.cleaned_data)
            if not isinstance(user, User):
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(user)
            self.user_cache = user
        return self.cleaned_data


admin.site.login_form = LimitedLoginForm


@admin.register(User)
class UserAdmin(auth.UserAdmin[User]):
    list_display = ["username", "email", "is_guest", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_active", "is_staff"]
    search_fields = ["username", "name_key", "email"]
    ordering = ["-date_joined"]
    readonly_fields = ["is_guest", "last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "is_guest", "last_login", "date_joined"]}),
        (
            _("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
    ]
