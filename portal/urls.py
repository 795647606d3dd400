from django.contrib import admin
from django.urls import include, path, re_path

from core.realtime.probe import probe
from games.learn.views import learn
from portal import carrying, home_screen, monitoring, profiles, views
from portal.privacy import views as privacy
from ratings.views import leaderboard

urlpatterns = [
    path("", views.home, name="home"),
    path("rules/", views.rules, name="rules"),
    path("leaderboard/", leaderboard, name="leaderboard"),
    # PostgreSQL refuses a NUL even in a lookup.
    re_path(r"^players/(?P<name>[^/\x00]+)/$", profiles.profile, name="player"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("healthz", monitoring.healthz),
    path("metrics", monitoring.metrics),
    path("ws/", probe),
    path("", include("games.tables.urls")),
    path("lobby/", include("games.lobby.urls")),
    path("", include("games.replay.urls")),
    path("learn/", learn, name="learn"),
    path("tournaments/", include("games.tournaments.urls")),
    path("", include("games.api.urls")),
    path("", include("portal.moderation.urls")),
    path("accounts/carry/", carrying.offer, name="carry"),
    path("accounts/carry/here/", carrying.arrive, name="carry_here"),
    path("accounts/export/", privacy.export_data, name="export_data"),
    path("accounts/delete/", privacy.delete_account, name="delete_account"),
    path("accounts/", include("accounts.urls")),
    path("i18n/", include("django.conf.urls.i18n")),
    path("admin/", admin.site.urls),
]

# allauth looks here for the answer to its own limits.
handler429 = "accounts.middleware.too_many_requests"
