from tests.games.api.programs import cause


def test_following_and_seeing_a_friend_come_online_and_sit_down(anna, boris):
    assert anna.post("/players/BORIS/follow").json() == {"name": "boris", "following": True}
    assert anna.get("/friends").json() == [
        {"name": "boris", "online": False, "playing": False, "table": None}
    ]

    path = boris.open_table("me", "open", public=True)
    [friend] = anna.get("/friends").json()
    assert (friend["online"], f"/tables/{friend['table']}") == (True, path)

    assert anna.post("/players/boris/unfollow").json() == {"name": "boris", "following": False}
    assert anna.get("/friends").json() == []


def test_refusals(anna):
    assert cause(anna.post("/players/anna/follow")) == (409, "refused")
    assert cause(anna.post("/players/nobody/follow")) == (404, "not_found")
