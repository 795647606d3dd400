from typing import Any

import allauth.account.admin  # noqa: F401  # it must have registered its model before that is undone below
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import emails, names
from accounts.admin.paging import LongListAdmin
from accounts.fields import NameField
from accounts.mail.links import absolute_url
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


class NewUserForm(AdminUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": NameField}


class UserForm(UserChangeForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": NameField}
        help_texts = {
            "email": _("An address that you enter here counts as confirmed, and replaces any other.")
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sets_email = False
        if "email" in self.fields:
            self.fields["email"].show_hidden_initial = True

    def clean_email(self) -> str:
        """Only an edit vouches. What the page showed may be a typo, which the owner has mended since."""
        email: str = self.cleaned_data["email"].lower()
        if email == self.data.get(self["email"].html_initial_name, self.instance.email).lower():
            return self.instance.email
        emails.check_free(email, user_id=self.instance.pk)
        self.sets_email = True
        return email


admin.site.login_form = LimitedLoginForm
# An address is changed in one place, the user's own page.
admin.site.unregister(EmailAddress)


@admin.register(User)
class UserAdmin(LongListAdmin[User], auth.UserAdmin[User]):
    form = UserForm
    add_form = NewUserForm
    change_form_template = "admin/user.html"
    list_display = ["username", "email", "is_guest", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_active", "is_staff"]
    search_fields = ["search_key", "email"]
    ordering = ["-pk"]
    readonly_fields = ["has_confirmed_email", "is_guest", "last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", *readonly_fields]}),
        (
            _("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
    ]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.reset_link)
        return [path("<int:user_id>/reset-link/", view, name="accounts_user_resetlink"), *super().get_urls()]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        """The query is folded as `search_key` was."""
        return super().get_search_results(request, queryset, names.search_key(search_term))

    def reset_link(self, request: HttpRequest, user_id: int) -> HttpResponse:
        """For whoever could set the password themselves. This way they never learn it."""
        if not self.has_change_permission(request):
            raise PermissionDenied
        user = get_object_or_404(User, pk=user_id, is_guest=False, is_active=True)
        context = {"title": _("Link to choose a password"), "owner": user, "opts": self.opts}
        if request.method == "POST":
            parts = [user_pk_to_url_str(user), emails.HandedResetTokens().make_token(user)]
            context["link"] = absolute_url(reverse("account_reset_password_from_key", args=parts))
            self.log_change(request, user, gettext("Made a link to choose a password."))
        return TemplateResponse(
            request, "admin/reset_link.html", self.admin_site.each_context(request) | context
        )

    @admin.display(description=_("Email confirmed"), boolean=True)
    def has_confirmed_email(self, user: User) -> bool:
        return emails.is_confirmed(user_id=user.pk, email=user.email)

    def save_model(self, request: HttpRequest, obj: User, form: UserForm, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and form.sets_email:
            emails.vouch_for(user_id=obj.pk, email=obj.email)
