import pytest

DEAL = {"deal": 1, "declarer": 0, "contract": 120, "points": [131, 49, 0], "no_trick": [2]}


@pytest.fixture
def deals(anna, boris):
    pad = anna.post(
        "/scorepads", {"players": ["@anna", "@boris", "Any name"], "conventions": {"golden": True}}
    )
    return f"/scorepads/{pad.json()['id']}/deals"


def test_a_deal_is_scored_once_and_can_be_corrected(anna, boris, deals):
    first, again = anna.post(deals, DEAL).json(), boris.post(deals, DEAL).json()
    other = DEAL | {"contract": 135}

    assert first == again
    assert [first[key] for key in ("scores", "bolts", "barrel", "places")] == [
        [240, 100, 0],
        [0, 0, 1],
        None,
        None,
    ]
    assert boris.post(deals, other).status_code == 409
    assert boris.post(deals, other | {"replaces": first["versions"][0]}).json()["scores"] == [-270, 100, 0]


@pytest.mark.parametrize(
    "change",
    [
        {"points": [131, 50, 0]},
        {"points": [120, 0]},
        {"no_trick": [1]},
        {"no_trick": [5]},
        {"contract": 95},
        {"declarer": 3},
    ],
)
def test_an_impossible_deal_names_its_field(anna, deals, change):
    reply = anna.post(deals, DEAL | change)

    assert (reply.status_code, list(reply.json()["fields"])) == (422, list(change))


def test_whoever_is_not_named_may_watch_but_not_write(vera, deals):
    assert vera.post(deals, DEAL).status_code == 403
    assert vera.get(deals.removesuffix("/deals")).json()["players"] == ["anna", "boris", "Any name"]
