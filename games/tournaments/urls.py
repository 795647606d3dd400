from django.urls import include, path, re_path

from games.tournaments.views import organisers, players

tournament_patterns = [
    path("", players.tournament_page, name="tournament"),
    path("standings.csv", players.standings_csv, name="csv"),
    path("join/", players.join, name="join"),
    path("check-in/", players.check_in, name="check_in"),
    path("withdraw/", players.withdraw, name="withdraw"),
    path("edit/", organisers.edit, name="edit"),
    path("control/", organisers.control, name="control"),
    path("announce/", organisers.announce, name="announce"),
    path("computers/", organisers.add_computers, name="computers"),
    path("entries/<int:entry_id>/remove/", organisers.remove, name="remove"),
    path("tables/<int:match_id>/correct/", organisers.correct, name="correct"),
    path("cancel/", organisers.cancel, name="cancel"),
]

app_name = "tournaments"
urlpatterns = [
    path("", players.calendar, name="calendar"),
    path("new/", organisers.create, name="new"),
    re_path(r"^(?P<tournament_id>[a-z0-9]{12})/", include(tournament_patterns)),
]
