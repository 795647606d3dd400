import pytest

from games.tables.models import Preset, Table
from tests.games.api.programs import cause, stored

THREE = ["me", "open", "open"]


def test_a_table_gets_the_terms_asked_for_and_holds_the_stake(anna):
    terms = {"preset": "Exact", "conventions": {"golden": True}, "clock": "15+60", "stake": 50, "rated": True}
    anna.open_table(*THREE, **terms)
    [listed] = anna.get("/tables").json()["open"]
    assert listed["conventions"] == {"golden": True, "rounding": 1}
    assert [listed[key] for key in ("clock", "stake", "payout", "rated")] == ["15+60", 50, "scored", True]
    assert [player["name"] for player in listed["players"]] == ["anna", None, None]
    assert anna.get("/me").json()["points"] == 950


def test_a_private_table_is_listed_only_for_its_players(anna, boris):
    path = anna.open_table(*THREE, public=False)
    assert [each["id"] for each in anna.get("/tables").json()["mine"]] == [stored(path).id]
    assert boris.get("/tables").json() == {"open": [], "mine": []}


def test_the_list_says_whose_turn_it_is(anna, boris, table):
    assert [each.get("/tables").json()["mine"][0]["your_turn"] for each in (anna, boris)] == [False, True]


def test_a_retired_preset_is_not_offered(anna):
    Preset.objects.filter(name="House").update(is_retired=True)
    offered = [each["name"] for each in anna.get("/presets").json()]
    assert offered == ["Classic", "Quick", "Exact", "Polish", "To 1000"]
    assert "preset" in anna.post("/tables", {"seats": THREE, "preset": "House"}).json()["fields"]


@pytest.mark.parametrize(
    ("change", "field", "message"),
    [
        ({"seats": ["me", "me"]}, "seats", "2, 3 or 4 seats"),
        ({"seats": "me"}, "seats", "must be a list"),
        ({"seats": ["me", 1]}, "seats.1", "must be a string"),
        ({"stake": 10**30}, "stake", "from 0 to 500"),
        ({"stake": -1}, "stake", "0 or more"),
        ({"stake": "5"}, "stake", "whole number"),
        ({"stake": True}, "stake", "whole number"),
        ({"rated": 1}, "rated", "true or false"),
        ({"steak": 5}, "steak", "no such field"),
        ({"clock": "soon"}, "clock", "not a clock"),
        ({"clock": "5+5"}, "clock", "does not offer"),
        ({"conventions": []}, "conventions", "JSON object"),
        ({"conventions": {"gold": True}}, "conventions.gold", "no such convention"),
        ({"conventions": {"golden": 1}}, "conventions.golden", "true or false"),
        ({"conventions": {"rounding": True}}, "conventions.rounding", "one of: 1, 5, 10"),
        ({"conventions": {"deal_limit": 201}}, "conventions.deal_limit", "from 0 to 200"),
        ({"conventions": {"deal_limit": 4}}, "conventions.deal_limit", "multiple of 3"),
    ],
)
def test_each_bad_value_gets_its_own_message(anna, change, field, message):
    reply = anna.post("/tables", {"seats": THREE, **change})
    assert cause(reply) == (422, "invalid")
    assert message in reply.json()["fields"][field]
    assert not Table.objects.exists()


def test_a_stake_beyond_the_balance_is_refused(anna):
    anna.open_table(*THREE, stake=500)
    anna.open_table(*THREE, stake=500)
    reply = anna.post("/tables", {"seats": THREE, "stake": 1})
    assert cause(reply) == (422, "refused")
    assert reply.json()["fields"] == {"stake": "The stake is 1, and you have only 0."}


def test_a_reserved_seat_is_accepted_or_declined_and_everyone_is_told(anna, boris, vera):
    host, yes, no = anna, boris, vera
    table = host.post("/tables", {"seats": ["me", "@boris", "@Vera"]}).json()["id"]
    assert [(each["kind"], each["table"]) for each in yes.get("/notifications").json()] == [
        ("invited", table)
    ]
    assert no.get("/tables").json()["open"] == []

    view = no.post(f"/tables/{table}/decline").json()
    assert [seat["reserved_for"] for seat in view["players"]] == [None, "boris", None]
    no.post(f"/tables/{table}/seat")

    assert yes.post(f"/tables/{table}/seat").json()["status"] == "playing"
    assert [each["kind"] for each in host.get("/notifications").json()] == ["started", "declined"]
    assert host.post("/tables", {"seats": ["me", "@nobody"]}).status_code == 422
