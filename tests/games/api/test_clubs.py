from tests.games.api.programs import cause, stored


def test_from_a_new_club_through_a_scorepad_to_its_standings(anna, boris):
    club = anna.post("/clubs", {"name": "Ours"}).json()
    path = f"/clubs/{club['id']}"
    assert cause(boris.post(f"{path}/join", {"invite": "guess"})) == (404, "not_found")
    boris.post(f"{path}/join", {"invite": club["invite"]})

    body = {"players": ["@anna", "@boris", "Any name"], "conventions": {"deal_limit": 1}, "club": club["id"]}
    deal = {"deal": 1, "declarer": 0, "contract": 120, "points": [131, 49, 0], "no_trick": [2]}
    anna.post(f"/scorepads/{anna.post('/scorepads', body).json()['id']}/deals", deal)

    view = boris.get(path).json()
    assert [(each["name"], each["role"]) for each in view["members"]] == [
        ("anna", "owner"),
        ("boris", "member"),
    ]
    assert [(each["name"], each["points"]) for each in view["standings"]] == [("anna", 5), ("boris", 3)]
    assert (boris.get("/clubs").json(), boris.post(f"{path}/leave").json()) == ([club], [])


def test_tables_and_tournaments_take_a_club(anna, boris):
    made = anna.post("/clubs", {"name": "Ours"}).json()
    club = made["id"]
    boris.post(f"/clubs/{club}/join", {"invite": made["invite"]})

    table = stored(anna.open_table("me", "open", club=club))
    cup = anna.post("/tournaments", {"name": "Cup", "club": club}).json()["id"]

    view = boris.get(f"/clubs/{club}").json()
    assert (view["tables"], view["tournaments"], table.is_public) == ([table.pk], [cup], False)
    assert [each["kind"] for each in boris.get("/notifications").json()] == ["club", "club_game"]
    assert boris.post(f"/tournaments/{cup}/join").json()["entered"]
    assert cause(boris.post("/tournaments", {"name": "Mine", "club": club})) == (403, "forbidden")
    assert cause(anna.post("/tables", {"seats": ["me", "open"], "club": club, "public": True})) == (
        422,
        "invalid",
    )
    assert cause(anna.post("/clubs", {"name": " "})) == (422, "refused")
