"""Polish and Ukrainian names come whole through mail, spreadsheets and searches."""

from email import message_from_bytes, policy
from unicodedata import normalize
from urllib.parse import unquote

import pytest

from accounts.models import User
from accounts.notifications import Kind
from tests.accounts.notifications.calls import call, give_address, wait
from tests.games.tables.tables import client_of, person
from tests.games.tournaments.builders import settle_round, started
from tests.ratings.games import ladder

NAMES = ["Łukasz Gościński", "Їжак Ґалаґан", "Мар’яна", "Дар'я"]

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("language", ["pl", "uk"])
def test_mail_greets_and_names_people_as_they_spell_it(mailoutbox, language):
    people = list(map(person, NAMES))
    User.objects.update(language=language)
    for reader, sender in zip(people, reversed(people), strict=True):
        give_address(reader)
        call(reader, Kind.INVITED, sender_id=sender.pk)
    wait()

    sent = {
        each.to[0]: message_from_bytes(each.message().as_bytes(), policy=policy.default)
        for each in mailoutbox
    }
    for reader, sender in zip(people, reversed(people), strict=True):
        assert sender.username in sent[reader.email]["Subject"]
        assert reader.username in sent[reader.email].get_content()


@pytest.mark.parametrize("language", ["pl", "uk"])
def test_a_spreadsheet_has_the_names_and_is_named_for_the_tournament(trio, language):
    tournament = settle_round(started(trio, name="Łódź і Ґданськ"), {"Anna": 200, "Boris": 100, "Вера": 50})
    for player, name in zip(trio, NAMES, strict=False):
        User.objects.filter(pk=player.pk).update(username=name)
    file = client_of(None).get(
        f"{tournament.get_absolute_url()}standings.csv", headers={"accept-language": language}
    )

    _head, *rows = file.content.decode("utf-8-sig").splitlines()
    assert {row.split(";")[1] for row in rows} == set(NAMES[:3])
    assert unquote(file["Content-Disposition"]).endswith("łódź-і-ґданськ.csv")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("łUKASZ", "Łukasz Gościński"),
        (normalize("NFD", "GOŚCIŃ"), "Łukasz Gościński"),
        (normalize("NFD", "їжак"), "Їжак Ґалаґан"),
        ("ґалаҐан", "Їжак Ґалаґан"),
        ("мар'я", "Мар’яна"),
        ("ДАРʼЯ", "Дар'я"),
    ],
)
@pytest.mark.postgres
def test_a_search_finds_a_name_in_any_case_and_with_any_apostrophe(typed, name):
    ladder(dict.fromkeys(NAMES, 1500))
    client = client_of(User.objects.create_superuser("judge"))

    rows = client.get("/leaderboard/", {"q": typed}).context["excerpt"].rows
    users = client.get("/admin/accounts/user/", {"q": typed}).context["cl"].result_list
    assert [row.standing.user.username for row in rows] == [user.username for user in users] == [name]
