"""Our own pages, and those of allauth that we use, under the names that it expects."""

from allauth.account import views as allauth
from django.urls import path, re_path

from accounts import views
from accounts.access import registered_only, unregistered_only
from accounts.preferences.views import preferences

urlpatterns = [
    path("", views.account, name="account"),
    path("preferences/", preferences, name="account_preferences"),
    path("points/", views.statement, name="account_points"),
    path("points/top-up/", views.top_up, name="account_top_up"),
    path("nickname/", views.nickname, name="nickname"),
    path("signup/", unregistered_only(views.SignupView.as_view()), name="account_signup"),
    path("first-admin/", views.become_first_admin, name="first_admin"),
    path("login/", unregistered_only(allauth.login), name="account_login"),
    path("logout/", views.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("reauthenticate/", registered_only(allauth.reauthenticate), name="account_reauthenticate"),
    path("email/", registered_only(allauth.email), name="account_email"),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", views.confirm_email, name="account_confirm_email"),
    path("password/change/", registered_only(allauth.password_change), name="account_change_password"),
    path("password/set/", registered_only(allauth.password_set), name="account_set_password"),
    path("password/reset/", views.reset_password, name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.PasswordResetFromKeyView.as_view(),
        name="account_reset_password_from_key",
    ),
]
