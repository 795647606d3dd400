from datetime import UTC, datetime

import pytest
from django.test import Client
from django.utils import timezone, translation

from accounts.locales import as_read_by
from accounts.models import User
from games.tables.models import Preset
from games.tournaments.models import Tournament
from tests.games.tables.tables import client_of, person

pytestmark = pytest.mark.django_db


def pick(client, language):
    client.post("/i18n/setlang/", {"language": language})


def language_of(client, **headers):
    return client.get("/rules/", headers=headers)["Content-Language"]


def test_a_picked_language_follows_the_account_but_not_into_a_browser_that_picked_another():
    anna = person("anna")
    phone, laptop, tablet = client_of(anna), client_of(anna), client_of(anna)
    pick(laptop, "en")
    pick(phone, "ru")

    assert language_of(tablet, accept_language="en") == "ru"
    assert language_of(laptop) == "en"


def test_a_language_that_was_never_picked_follows_each_browser():
    client = client_of(person("anna"))
    client.post("/tables/play-now/", headers={"accept-language": "en"})

    assert language_of(client, accept_language="ru") == "ru"


def test_a_new_guest_is_written_to_in_their_browsers_language_and_zone():
    client = Client(headers={"accept-language": "ru"})
    client.cookies["time_zone"] = "Asia%2FNovosibirsk"
    client.post("/tables/play-now/")

    with as_read_by(User.objects.get(is_guest=True)):
        assert translation.get_language() == "ru"
        assert timezone.localtime(datetime(2027, 1, 1, tzinfo=UTC)).hour == 7


@pytest.mark.parametrize("zone", ["undefined", "../../etc/passwd", "%00", ""])
def test_an_unknown_zone_leaves_the_last_one(zone):
    User.objects.filter(pk=(anna := person("anna")).pk).update(time_zone="Europe/Warsaw")
    client = client_of(anna)
    client.cookies["time_zone"] = zone
    pick(client, "ru")

    anna.refresh_from_db()
    assert (anna.language, anna.time_zone) == ("ru", "Europe/Warsaw")


def test_a_mutes_end_is_told_in_the_persons_zone():
    anna = User(muted_until=datetime(2099, 1, 1, 22, 30, tzinfo=UTC), time_zone="Europe/Moscow")

    assert anna.mute_term == "until 2 January 2099, 01:30 MSK"


def test_a_name_is_the_admins_translation_or_else_the_catalogues_or_else_itself():
    with translation.override("ru"):
        assert str(Preset(name="Classic", translations={"ru": "Наша"})) == "Наша"
        assert str(Preset(name="Classic")) == "Классика"
        assert str(Tournament(name="Daily Thousand")) == "Ежедневная тысяча"
        assert str(Tournament(name="Lobby")) == "Lobby"


@pytest.mark.parametrize(("language", "label"), [("en", "ENG"), ("uk", "УКР")])
def test_the_button_names_a_language_in_its_own_letters(client, language, label):
    assert f">{label}<" in client.get("/help/", headers={"accept-language": language}).text
