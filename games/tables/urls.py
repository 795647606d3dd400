from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from games.tables import views
from games.tables.lobby import views as lobby
from games.tables.tutorial.views import learn


class TableIdConverter(StringConverter):
    regex = "[a-z0-9]{12}"


register_converter(TableIdConverter, "table")

app_name = "tables"
urlpatterns = [
    path("lobby/", lobby.lobby, name="lobby"),
    path("lobby/new/", lobby.new_table, name="new"),
    path("lobby/new/<int:preset_id>/", lobby.new_table, name="new"),
    path("lobby/quick/<int:preset_id>/", lobby.quick_match, name="quick_match"),
    path("lobby/quick/<int:preset_id>/seek/", lobby.seek, name="seek"),
    path("lobby/quick/<int:preset_id>/stop/", lobby.stop_seeking, name="stop_seeking"),
    path("tables/play-now/", views.play_now, name="play_now"),
    path("tables/with-friends/", views.play_with_friends, name="with_friends"),
    path("tables/<table:table_id>/", views.table_page, name="table"),
    path("tables/<table:table_id>/score/", views.scoresheet, name="score"),
    path("tables/<table:table_id>/record.json", views.record, name="record"),
    path("tables/<table:table_id>/sit/", views.sit, name="sit"),
    path("tables/<table:table_id>/fill/", views.fill, name="fill"),
    path("tables/<table:table_id>/hint/", views.hint, name="hint"),
    path("tables/<table:table_id>/leave/", views.leave, name="leave"),
    path("tables/<table:table_id>/rematch/", views.rematch, name="rematch"),
    path("", include("games.tables.replay.urls")),
    path("ws/", views.probe, name="probe"),
    path("learn/", learn, name="learn"),
]
