from django.contrib import admin
from django.urls import include, path, re_path

from core.realtime.probe import probe
from games.learn.views import learn
from portal import carrying, friends, home_screen, indexing, monitoring, profiles, rules, views
from portal.library_strings import AdminScriptCatalog
from portal.privacy import views as privacy
from ratings.views import leaderboard

urlpatterns = [
    path("", views.home, name="home"),
    path("rules/", rules.rules, name="rules"),
    path("help/", views.players_help, name="help"),
    path("privacy/", privacy.notice, name="privacy"),
    path("leaderboard/", leaderboard, name="leaderboard"),
    # PostgreSQL refuses a NUL even in a lookup.
    re_path(r"^players/(?P<name>[^/\x00]+)/$", profiles.profile, name="player"),
    re_path(r"^players/(?P<name>[^/\x00]+)/follow/$", friends.follow, name="follow"),
    re_path(r"^players/(?P<name>[^/\x00]+)/unfollow/$", friends.unfollow, name="unfollow"),
    path("friends/", friends.friends, name="friends"),
    path("notifications/", include("accounts.notifications.urls")),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("service-worker.js", home_screen.service_worker, name="service_worker"),
    path("offline/", home_screen.offline, name="offline"),
    path("robots.txt", indexing.robots, name="robots"),
    path("sitemap.xml", indexing.sitemap, name="sitemap"),
    path("healthz", monitoring.healthz),
    path("metrics", monitoring.metrics),
    path("ws/", probe, name="probe"),
    path("", include("games.tables.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.replay.urls")),
    path("learn/", learn, name="learn"),
    path("daily/", include("games.daily.urls")),
    path("puzzles/", include("games.puzzles.urls")),
    path("clubs/", include("games.seasons.urls")),
    path("scorepad/", include("games.scorepad.urls")),
    path("tournaments/", include("games.tournaments.urls")),
    path("", include("games.api.urls")),
    path("", include("portal.moderation.urls")),
    path("accounts/carry/", carrying.offer, name="carry"),
    path("accounts/carry/here/", carrying.arrive, name="carry_here"),
    path("accounts/export/", privacy.export_data, name="export_data"),
    path("accounts/delete/", privacy.delete_account, name="delete_account"),
    path("accounts/", include("accounts.urls")),
    path("hosting/", include("portal.hosting.urls")),
    path("i18n/", include("django.conf.urls.i18n")),
    path("admin/jsi18n/", admin.site.admin_view(AdminScriptCatalog.as_view(), cacheable=True)),
    path("admin/", admin.site.urls),
]

# allauth looks here for the answer to its own limits.
handler429 = "accounts.middleware.too_many_requests"
