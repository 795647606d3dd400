from django.urls import path

from games.lobby import views

app_name = "lobby"
urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("new/", views.new_table, name="new"),
    path("new/<int:preset_id>/", views.new_table, name="new"),
    path("quick/<int:preset_id>/", views.quick_match, name="quick_match"),
    path("quick/<int:preset_id>/seek/", views.seek, name="seek"),
    path("quick/<int:preset_id>/stop/", views.stop_seeking, name="stop_seeking"),
    path("call-me/", views.stand_by, name="stand_by"),
    path("call-me/stop/", views.stand_down, name="stand_down"),
]
