from games.tables.defaults import add_presets
from games.tables.models import Preset


def test_a_new_portal_has_four_presets(db):
    assert {
        preset.name: (preset.conventions.differences(), preset.payout, preset.max_stake, preset.may_be_rated)
        for preset in Preset.objects.offered()
    } == {
        "Classic": ({}, "shortfall", 500, True),
        "Quick": ({"deal_limit": 12, "barrel_forfeit": True}, "shortfall", 0, True),
        "Exact": ({"rounding": 1}, "scored", 500, True),
        "House": ({"golden": True, "dump_truck": True, "ace_marriage": True}, "shortfall", 500, True),
    }
    assert Preset.objects.default().name == "Classic"


def test_the_next_start_leaves_an_admins_changes_alone(db):
    Preset.objects.filter(name="Quick").update(name="Blitz")

    add_presets(using="default")

    assert [preset.name for preset in Preset.objects.all()] == ["Classic", "Blitz", "Exact", "House"]
