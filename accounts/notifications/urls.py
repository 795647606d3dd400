from django.urls import path

from accounts.notifications import views

app_name = "notifications"
urlpatterns = [
    path("", views.listing, name="list"),
    path("<int:notification_id>/read/", views.read, name="read"),
    path("<int:notification_id>/read-all/", views.read, {"and_earlier": True}, name="read_all"),
    path("settings/", views.contact_settings, name="settings"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
    path("push/start/", views.start_pushes, name="start_pushes"),
    path("push/stop/", views.stop_pushes, name="stop_pushes"),
]
