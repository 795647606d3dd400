from django.urls import path, re_path

from games.puzzles import views

KEY = "(?P<key>[0-9a-f]{16})"

app_name = "puzzles"
urlpatterns = [
    path("", views.index, name="index"),
    path("next/", views.next_puzzle, name="next"),
    re_path(f"^{KEY}/$", views.puzzle, name="puzzle"),
    re_path(f"^{KEY}/play/$", views.play_puzzle, name="play_puzzle"),
    path("mistakes/", views.next_mistake, name="next_mistake"),
    re_path(f"^mistakes/{KEY}/$", views.mistake, name="mistake"),
    re_path(f"^mistakes/{KEY}/play/$", views.play_mistake, name="play_mistake"),
]
