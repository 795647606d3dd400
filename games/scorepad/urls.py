from django.urls import path

from games.scorepad import views

app_name = "scorepad"
urlpatterns = [
    path("", views.start, name="start"),
    path("<table:pad_id>/", views.pad, name="pad"),
    path("<table:pad_id>/keep/", views.keep, name="keep"),
    path("<table:pad_id>/deals/", views.enter_deal, name="enter"),
    path("<table:pad_id>/undo/", views.remove_last_deal, name="undo"),
    path("<table:pad_id>/stop/", views.stop, name="stop"),
    path("<table:pad_id>/again/", views.again, name="again"),
]
