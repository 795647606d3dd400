from tests.games.api.programs import cause
from tests.ratings.games import finish, ladder


def test_a_new_account_has_1000_points_and_a_rating_of_1500(anna):
    assert anna.get("/me").json() == {"name": "anna", "points": 1000, "rating": 1500, "provisional": True}


def test_a_won_game_shows_in_the_profile_and_on_the_leaderboard(anna, boris):
    finish(anna.user, boris.user, key="first")
    rating = anna.get("/me").json()["rating"]
    profile, board = boris.get("/players/ANNA").json(), boris.get("/leaderboard?period=week").json()
    assert 1500 < rating == profile["pools"]["full"]["rating"] == board["rows"][0]["rating"]
    assert profile["pools"]["full"]["statistics"]["wins"] == 1
    assert [(game["table"], game["place"]) for game in profile["recent_games"]] == [("first", 1)]
    assert (board["own"]["name"], board["own"]["rank"]) == ("boris", 2)


def test_a_leaderboard_is_paged_and_searched(anna):
    ladder({f"p{number:02}": 100 - number for number in range(1, 31)})
    last = anna.get(f"/leaderboard?by=wins&page={10**30}").json()
    assert (last["page"], last["pages"], last["rows"][0]["rank"], last["own"]) == (2, 2, 26, None)
    assert [row["rank"] for row in anna.get("/leaderboard?q=P07").json()["rows"]] == [7]


def test_a_bad_query_names_each_fault(anna):
    reply = anna.get("/leaderboard?by=luck&page=0&q=%00")
    assert cause(reply) == (422, "invalid")
    assert reply.json()["fields"] == {
        "by": "It must be one of: 'rating', 'points', 'wins'.",
        "page": "It must be 1 or more.",
        "q": "This value is not allowed.",
    }
