import pytest
from django.core.exceptions import ValidationError

from games.engine import CONVENTIONS
from games.tables.domain.clock import Clock
from games.tables.models import Preset
from games.tables.models.terms import ME, OPEN, agree

pytestmark = pytest.mark.django_db


def ask(preset="Classic", seats=(ME, OPEN, OPEN), conventions=None, **wishes):
    return agree(preset=Preset.objects.get(name=preset), seats=seats, conventions=conventions or {}, **wishes)


def test_a_hosts_conventions_are_laid_over_the_presets():
    terms = ask("Exact", conventions={"golden": True}, stake=500)

    assert terms.conventions.differences() == {"golden": True, "rounding": 1}
    assert (terms.payout, terms.stake, terms.clock) == ("scored", 500, (30, 120))


def test_classic_stays_rated_with_all_nine_classic_conventions_changed():
    changes = {
        key: 0 if key == "minus_limit" else not c.default for key, c in CONVENTIONS.items() if c.classic
    }

    assert len(ask(conventions=changes, is_rated=True).conventions.differences()) == 9


@pytest.mark.parametrize(
    ("wishes", "field", "reason"),
    [
        ({"seats": [ME]}, "seats", "2, 3 or 4 seats"),
        ({"seats": [ME, ME]}, "seats", "one “me”"),
        ({"seats": [ME, "genius"]}, "seats", "easy, medium"),
        ({"conventions": {"jokers": True}}, "conventions", "unknown convention 'jokers'"),
        ({"conventions": {"golden": 1}}, "conventions", "golden must be true or false"),
        (
            {"preset": "House", "conventions": {"dark": True}},
            "dark",
            "does not let a host change “Dark game”",
        ),
        ({"clock": Clock(5, 0)}, "clock", "does not offer that clock"),
        ({"preset": "Quick", "stake": 5}, "stake", "has no stake"),
        ({"stake": 501}, "stake", "from 0 to 500"),
        ({"seats": [ME, "easy"], "stake": 5}, "stake", "no stakes at a table with computer players"),
        ({"conventions": {"dark": True}, "is_rated": True}, "rated", "and not: Dark game"),
        ({"seats": [ME, OPEN, "easy"], "is_rated": True}, "rated", "among people only"),
    ],
)
def test_what_a_preset_does_not_allow_is_refused_with_the_reason(wishes, field, reason):
    with pytest.raises(ValidationError) as refusal:
        ask(**wishes)

    assert list(refusal.value.message_dict) == [field]
    assert reason in refusal.value.messages[0]


def test_a_preset_may_forbid_rated_games_and_demand_a_stake():
    Preset.objects.filter(name="House").update(may_be_rated=False, min_stake=50)

    with pytest.raises(ValidationError) as refusal:
        ask("House", is_rated=True)

    assert refusal.value.messages == [
        "The stake must be from 50 to 500.",
        "This preset is only for casual games.",
    ]
    assert ask("House", [ME, "easy", "easy"]).stake == 0
