from django.urls import path

from portal.hosting import views

app_name = "hosting"
urlpatterns = [
    path("", views.status, name="status"),
    path("settings/", views.site, name="site"),
    path("settings/new-invitation/", views.new_invitation, name="new_invitation"),
    path("backups/", views.backups, name="backups"),
    path("backups/<str:name>", views.download, name="download"),
]
