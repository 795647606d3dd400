from datetime import date

from django.urls import path, register_converter

from games.daily import views


class DateConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return value.isoformat()


register_converter(DateConverter, "date")

app_name = "daily"
urlpatterns = [
    path("", views.day, name="today"),
    path("play/", views.play, name="play"),
    path("<date:when>/", views.day, name="day"),
    path("<date:when>/play/", views.play, name="play"),
]
