from games.tables.defaults import add_presets
from games.tables.models import Preset

SWITCHES = ["bomb", "discard", "dealer_aces", "marriage_cap", "first_lead_marriage", "must_overtake"]
POLISH = dict.fromkeys(SWITCHES, True) | {
    "lock": 800,
    "bid_step": 10,
    "rounding": 10,
    "bolts": False,
    "redeal_below": 0,
}


def test_a_new_portal_has_six_presets(db):
    assert {
        preset.name: (preset.conventions.differences(), preset.payout, preset.max_stake, preset.may_be_rated)
        for preset in Preset.objects.offered()
    } == {
        "Classic": ({}, "shortfall", 500, True),
        "Quick": ({"deal_limit": 12, "barrel_forfeit": True}, "shortfall", 0, True),
        "Exact": ({"rounding": 1}, "scored", 500, True),
        "House": ({"golden": True, "dump_truck": True, "ace_marriage": True}, "shortfall", 500, True),
        "Polish": (POLISH, "shortfall", 500, True),
        "To 1000": (
            {"barrel_contract": 120, "open_barrel": True, "quiet_lead": True},
            "shortfall",
            500,
            True,
        ),
    }
    assert Preset.objects.default().name == "Classic"


def test_the_next_start_leaves_an_admins_changes_alone(db):
    Preset.objects.filter(name="Quick").update(name="Blitz")

    add_presets(using="default")

    assert [preset.name for preset in Preset.objects.all()] == [
        "Classic",
        "Blitz",
        "Exact",
        "House",
        "Polish",
        "To 1000",
    ]
