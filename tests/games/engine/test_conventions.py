import pytest

from games.engine import CONVENTIONS, Conventions, InvalidConventions


def test_nine_conventions_are_classic():
    assert [key for key, convention in CONVENTIONS.items() if convention.classic] == [
        "redeal",
        "barrel_bidding",
        "ace_marriage",
        "minus_limit",
        "hidden_talon",
        "concession",
        "concession_penalty",
        "dump_truck",
        "golden",
    ]


def test_all_but_these_are_off_by_default():
    assert {key: value for key, value in Conventions().as_dict().items() if value} == {
        "redeal": True,
        "minus_limit": -1000,
        "concession": True,
        "concession_penalty": True,
        "rounding": 5,
        "bid_step": 5,
        "bolts": True,
        "must_trump": True,
        "redeal_below": 14,
        "barrel_contract": 121,
        "standstill": True,
    }


def test_differences_leave_out_the_defaults():
    assert Conventions.from_dict({"golden": True, "redeal": True}).differences() == {"golden": True}


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"gold": True}, "unknown convention 'gold'"),
        ({"golden": 1}, "golden must be true or false, not 1"),
        ({"rounding": True}, "rounding must be one of 1, 5, 10, not True"),
        ({"minus_limit": -150}, "minus_limit must be one of 0, -100, -200, -300, -1000, not -150"),
        ({"deal_limit": 201}, "deal_limit must be a whole number from 0 to 200, not 201"),
    ],
)
def test_a_wrong_key_or_value_is_named(values, message):
    with pytest.raises(InvalidConventions, match=message):
        Conventions.from_dict(values)


@pytest.mark.parametrize(
    ("step", "points", "rounded"), [(5, 12, 10), (5, 13, 15), (1, 13, 13), (10, 14, 10), (10, 15, 20)]
)
def test_points_are_rounded_to_the_nearest_step(step, points, rounded):
    assert Conventions(rounding=step).rules.rounded(points) == rounded
