from django.urls import include, path

from games.seasons.web import clubs, games, leaders, seasons

club_patterns = [
    path("", clubs.club_page, name="club"),
    path("join/", clubs.join, name="join"),
    path("leave/", clubs.leave, name="leave"),
    path("start/", clubs.start_game, name="start"),
    path("calendar/<table:key>.ics", clubs.calendar, name="calendar"),
    path("members/", leaders.members, name="members"),
    path("members/<int:member_id>/", leaders.change_member, name="member"),
    path("settings/", leaders.settings, name="settings"),
    path("new-link/", leaders.replace_invite, name="new_link"),
    path("seasons/<int:number>/", seasons.season_page, name="season"),
    path("seasons/<int:number>/standings.csv", seasons.standings_csv, name="csv"),
    path("seasons/<int:number>/end/", seasons.end_season, name="end_season"),
    path("games/<slug:kind>/<table:key>/", games.game_page, name="game"),
]

app_name = "clubs"
urlpatterns = [
    path("", clubs.club_list, name="clubs"),
    path("of/<table:table_id>/", clubs.club_of_table, name="of_table"),
    path("from/<table:table_id>/", clubs.keep_company, name="keep_company"),
    path("<table:club_id>/", include(club_patterns)),
]
