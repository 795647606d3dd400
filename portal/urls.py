from django.contrib import admin
from django.urls import include, path, re_path

from portal import monitoring, profiles, views
from ratings.views import leaderboard

urlpatterns = [
    path("", views.home, name="home"),
    path("rules/", views.rules, name="rules"),
    path("leaderboard/", leaderboard, name="leaderboard"),
    # PostgreSQL refuses a NUL even in a lookup.
    re_path(r"^players/(?P<name>[^/\x00]+)/$", profiles.profile, name="player"),
    path("healthz", monitoring.healthz),
    path("metrics", monitoring.metrics),
    path("", include("games.tables.urls")),
    path("tournaments/", include("games.tournaments.urls")),
    path("", include("games.api.urls")),
    path("accounts/", include("accounts.urls")),
    path("i18n/", include("django.conf.urls.i18n")),
    path("admin/", admin.site.urls),
]

# allauth looks here for the answer to its own limits.
handler429 = "accounts.limits.too_many_requests"
