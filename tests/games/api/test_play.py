import pytest

from games.engine import Game
from games.tables.models import Table
from tests.games.api.programs import cause, stored
from tests.games.tables.tables import set_game, slam


def test_a_waiting_table_has_a_view(anna):
    view = anna.get(anna.open_table("open", "me", "easy", conventions={"golden": True})).json()
    expected = {"status": "waiting", "seq": 0, "seat": 1, "hand": [], "legal": [], "places": None}
    assert view | expected == view
    assert (view["scores"], view["conventions"]["golden"]) == ([0, 0, 0], True)


def test_a_full_table_starts_and_has_no_seat_for_a_third(boris, vera, table):
    view = boris.post(f"{table}/seat").json()
    assert (view["status"], view["seat"], len(view["hand"])) == ("playing", 1, 10)
    assert sorted(view["legal"]) == ["bid 105", "pass"]
    assert cause(vera.post(f"{table}/seat")) == (409, "refused")


def test_a_move_gives_the_new_view(boris, table):
    view = boris.post(f"{table}/moves", {"seq": 1, "move": "bid 105"}).json()
    assert (view["seq"], view["turn"], view["legal"]) == (2, 0, [])
    assert view["deal"]["auction"] == [{"seat": 0, "amount": 100}, {"seat": 1, "amount": 105}]


@pytest.mark.parametrize(
    ("who", "seq", "move", "expected"),
    [
        ("boris", 0, "pass", (409, "stale")),
        ("boris", 10**40, "pass", (409, "stale")),
        ("boris", 1, "bid 110", (422, "illegal_move")),
        ("boris", 1, "dance", (422, "illegal_move")),
        ("anna", 1, "pass", (422, "illegal_move")),
        ("vera", 1, "pass", (403, "not_seated")),
    ],
)
def test_a_refused_move_changes_nothing(request, table, who, seq, move, expected):
    assert cause(request.getfixturevalue(who).post(f"{table}/moves", {"seq": seq, "move": move})) == expected
    assert stored(table).seq == 1


def test_a_sealed_table_is_closed_to_outsiders(anna, vera, table):
    Table.objects.update(is_sealed=True)
    assert cause(vera.get(table)) == cause(vera.get(f"{table}?after=0")) == (403, "sealed")
    assert anna.get(table).status_code == 200


def test_a_leaver_becomes_a_spectator(boris, table):
    view = boris.post(f"{table}/leave").json()
    assert (view["seat"], view["hand"], view["players"][1]["left"]) == (None, [], True)
    assert cause(boris.post(f"{table}/leave")) == (403, "not_seated")


def test_a_table_that_is_over_has_no_turn_and_keeps_nobody_waiting(anna, boris, table):
    anna.post(f"{table}/leave")
    boris.post(f"{table}/leave")
    view = anna.get(f"{table}?after=99").json()
    assert (view["status"], view["turn"], view["places"]) == ("cancelled", None, None)


def test_a_pause_needs_both_players_and_keeps_the_hands(anna, boris, vera, table):
    before = boris.get(table).json()
    asked = anna.post(f"{table}/pause").json()
    assert (asked["paused"], [each["asked"] for each in asked["players"]]) == (False, [True, False])

    view = boris.post(f"{table}/pause").json()
    expected = {"paused": True, "status": "playing", "turn": None, "legal": [], "hand": before["hand"]}
    assert view | expected == view
    assert cause(boris.post(f"{table}/moves", {"seq": 1, "move": "pass"})) == (409, "refused")
    assert cause(anna.post(f"{table}/resume", {"without_others": True})) == (409, "refused")
    assert cause(vera.post(f"{table}/resume")) == (403, "not_seated")

    assert anna.post(f"{table}/resume").json()["paused"]
    assert boris.post(f"{table}/resume").json()["legal"] == before["legal"]


def test_a_program_takes_the_rest_when_the_view_says_that_it_can(anna, boris):
    path = anna.open_table("me", "easy", "easy")
    seq = set_game(stored(path), slam(Game.new(), 0, 300, moves_short=24)).seq
    assert not anna.get(path).json()["can_finish"]
    assert cause(anna.post(f"{path}/finish", {"seq": seq})) == (422, "illegal_move")

    seq = set_game(stored(path), slam(Game.new(), 0, 300, moves_short=21)).seq
    assert (anna.get(path).json()["can_finish"], boris.get(path).json()["can_finish"]) == (True, False)
    view = anna.post(f"{path}/finish", {"seq": seq}).json()

    assert (view["scores"], view["seq"]) == ([300, 0, 0], seq + 21)
    assert cause(anna.post(f"{path}/finish", {"seq": seq})) == (409, "stale")
