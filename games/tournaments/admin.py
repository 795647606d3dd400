"""Adds "may organise tournaments" to the user admin, which knows nothing of tournaments itself."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin.users import UserAdmin, UserForm
from accounts.models import User
from games.tournaments.models import permission_to_organise


class OrganiserForm(UserForm):
    may_organise = forms.BooleanField(
        label=_("May organise tournaments"),
        required=False,
        help_text=_("On the site itself: it needs no access to the admin. Superusers always may."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["may_organise"] = self.instance.user_permissions.contains(permission_to_organise())


admin.site.unregister(User)


@admin.register(User)
class OrganiserAdmin(UserAdmin):
    form = OrganiserForm

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        first, *others = super().get_fieldsets(request, obj)
        if obj is None or not self.has_change_permission(request, obj):
            return [first, *others]
        return [first, (_("Tournaments"), {"fields": ["may_organise"]}), *others]

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if "may_organise" in form.changed_data:
            permissions = form.instance.user_permissions
            grant_or_revoke = permissions.add if form.cleaned_data["may_organise"] else permissions.remove
            grant_or_revoke(permission_to_organise())
