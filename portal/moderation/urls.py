from django.urls import include, path, re_path

from games.tables.urls import TableIdConverter
from portal.moderation import complaints, views

# PostgreSQL refuses a NUL even in a lookup.
PLAYER = r"^players/(?P<name>[^/\x00]+)/"

for_moderators = [
    path("", views.queue, name="queue"),
    path("reports/<int:report_id>/", views.report, name="report"),
    re_path(f"{PLAYER}$", views.player, name="player"),
    path("tables/", views.tables, name="tables"),
    re_path(f"^tables/(?P<table_id>{TableIdConverter.regex})/$", views.table, name="table"),
    path("flows/", views.point_flows, name="flows"),
    path("flows/<int:giver_id>/<int:taker_id>/", views.pairs_games, name="pair"),
    path("log/", views.log, name="log"),
]

urlpatterns = [
    path("accounts/blocks/", complaints.blocks, name="blocks"),
    re_path(f"{PLAYER}block/$", complaints.block, name="block"),
    re_path(f"{PLAYER}unblock/$", complaints.unblock, name="unblock"),
    re_path(f"{PLAYER}report/$", complaints.report, name="report"),
    path("moderation/", include((for_moderators, "moderation"))),
]
