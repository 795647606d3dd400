from django.urls import path, register_converter
from django.urls.converters import StringConverter

from games.tables.web import views


class TableIdConverter(StringConverter):
    regex = "[a-z0-9]{12}"


register_converter(TableIdConverter, "table")

app_name = "tables"
urlpatterns = [
    path("tables/next/", views.next_game, name="next"),
    path("tables/<table:table_id>/", views.table, name="table"),
    path("tables/<table:table_id>/score/", views.scoresheet, name="score"),
    path("tables/<table:table_id>/sit/", views.sit, name="sit"),
    path("tables/<table:table_id>/invite/", views.invite, name="invite"),
    path("tables/<table:table_id>/invitees/", views.invitees, name="invitees"),
    path("tables/<table:table_id>/decline/", views.decline, name="decline"),
    path("tables/<table:table_id>/free-seat/", views.free_seat, name="free_seat"),
    path("tables/<table:table_id>/fill/", views.fill, name="fill"),
    path("tables/<table:table_id>/hint/", views.hint, name="hint"),
    path("tables/<table:table_id>/leave/", views.leave, name="leave"),
    path("tables/<table:table_id>/rematch/", views.rematch, name="rematch"),
]
