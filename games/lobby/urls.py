from django.urls import path

from games.lobby import opening, views

app_name = "lobby"
urlpatterns = [
    path("tables/play-now/", opening.play_now, name="play_now"),
    path("tables/with-friends/", opening.play_with_friends, name="with_friends"),
    path("tables/invite/", opening.invite, name="invite"),
    path("lobby/", views.lobby, name="lobby"),
    path("lobby/new/", opening.new_table, name="new"),
    path("lobby/new/<int:preset_id>/", opening.new_table, name="new"),
    path("lobby/rules/<int:rules_id>/delete/", opening.delete_rules, name="delete_rules"),
    path("lobby/quick/<int:preset_id>/", views.quick_match, name="quick_match"),
    path("lobby/quick/<int:preset_id>/seek/", views.seek, name="seek"),
    path("lobby/quick/<int:preset_id>/stop/", views.stop_seeking, name="stop_seeking"),
    path("lobby/call-me/", views.stand_by, name="stand_by"),
    path("lobby/call-me/stop/", views.stand_down, name="stand_down"),
]
