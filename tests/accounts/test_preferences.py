import pytest

from accounts.events import PreferencesChanged
from accounts.models import Preferences, User
from accounts.preferences import services
from accounts.preferences.services import change_preferences
from core.limits import LimitExceeded
from tests.accounts.visitors import PASSWORD, log_in, logged_in
from tests.games.api.programs import Program
from tests.games.tables.tables import client_of, open_table, person

PAGE = "/accounts/preferences/"


def chosen_by(user):
    return Preferences.objects.of(User.objects.get(pk=user.pk)).chosen()


def test_somebody_who_has_chosen_nothing_has_the_defaults(anna, boris):
    change_preferences(user=boris, speed="calm")

    found = Preferences.objects.of_users([anna.pk, boris.pk])

    assert [found[anna.pk].speed, found[boris.pk].speed] == ["normal", "calm"]


@pytest.mark.parametrize(
    ("choice", "alone", "among_people"), [(None, True, False), (True, True, True), (False, False, False)]
)
def test_forced_cards_play_only_alone_until_the_player_says(choice, alone, among_people):
    preferences = Preferences(plays_forced_cards=choice)

    assert [preferences.forced_cards_play(by_default=each) for each in (True, False)] == [alone, among_people]


def test_a_change_is_announced(anna, monkeypatch):
    monkeypatch.setattr(services, "emit", (heard := []).append)

    stored = change_preferences(user=anna, speed="fast")

    assert heard == [PreferencesChanged(stored)]
    assert (stored.user_id, stored.speed) == (anna.pk, "fast")


def test_a_stale_tab_changes_only_what_it_sends(anna):
    client_of(anna).post(PAGE, {"cloth": "blue", "sound": "false", "plays_forced_cards": "true"})
    client_of(anna).post(PAGE, {"large_cards": "true", "plays_forced_cards": "unknown"})

    assert chosen_by(anna) == {"cloth": "blue", "sound": False, "large_cards": True}


def test_an_unknown_value_changes_nothing(anna):
    assert client_of(anna).post(PAGE, {"cloth": "blue", "speed": "warp"}).status_code == 400
    assert chosen_by(anna) == {}


def test_changes_are_limited(anna):
    for _ in range(120):
        services.CHANGES.spend(anna.pk)

    with pytest.raises(LimitExceeded):
        change_preferences(user=anna, speed="fast")


def test_a_strangers_choice_stays_with_the_browser(client, db):
    client.post(PAGE, {"four_colours": "true"})

    assert logged_in(client).is_guest
    assert 'data-four-colours="true"' in client.get("/learn/").text


def test_a_guests_choices_fill_in_what_the_account_has_left_alone(guest):
    owner = person("Женя", password=PASSWORD)
    change_preferences(user=owner, speed="calm")
    change_preferences(user=guest, speed="fast", cloth="red")

    log_in(client_of(guest), "Женя")

    assert chosen_by(owner) == {"speed": "calm", "cloth": "red"}


@pytest.mark.parametrize(("other", "is_on"), [("easy", True), ("open", False)])
def test_a_tables_switch_shows_whether_forced_cards_play_there(anna, other, is_on):
    page = client_of(anna).get(open_table(anna, ["me", other]).get_absolute_url()).text

    assert ('id="id_plays_forced_cards" checked' in page) == is_on


def test_a_program_changes_what_it_names_and_gets_all(db):
    program = Program("program")
    program.post("/me/preferences", {"cloth": "grey"})

    reply = program.post("/me/preferences", {"speed": "fast"}).json()

    assert reply == Preferences(speed="fast", cloth="grey").as_dict() == program.get("/me/preferences").json()


@pytest.mark.parametrize("body", [{"speed": "warp"}, {"speed": None}, {"sound": "no"}, {"pace": "fast"}])
def test_a_program_is_told_which_preference_is_wrong(db, body):
    reply = Program("program").post("/me/preferences", body)

    assert reply.status_code == 422
    assert next(iter(body)) in reply.text
