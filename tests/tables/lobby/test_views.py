from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from games.tables.models import Preset, Seeker, Table
from tests.tables.tables import client_of


@pytest.fixture
def quick(classic):
    return f"/lobby/quick/{classic.pk}/"


def test_every_waiting_page_is_sent_to_the_table(quick, people):
    pages = [client_of(user) for user in people[:3]]
    assert [page.post(f"{quick}seek/").status_code for page in pages[:2]] == [204, 204]

    addresses = {page.post(f"{quick}seek/")["HX-Redirect"] for page in reversed(pages)}

    assert addresses == {Table.objects.get().get_absolute_url()}
    assert not Seeker.objects.exists()


def test_a_stranger_becomes_a_guest_and_gets_a_token_that_works(quick):
    client = Client(enforce_csrf_checks=True)

    def load_and_seek():
        return client.post(f"{quick}seek/", {"csrfmiddlewaretoken": client.get(quick).context["csrf_token"]})

    assert load_and_seek()["HX-Refresh"] == "true"
    assert load_and_seek().status_code == 204
    assert Seeker.objects.get().user.is_guest


def test_after_ten_seconds_computer_players_are_offered(quick, anna):
    client = client_of(anna)
    client.post(f"{quick}seek/")
    Seeker.objects.update(since=F("since") - timedelta(seconds=10))

    assert "play computer players now" in client.post(f"{quick}seek/").text
    assert client.post(f"{quick}seek/", {"offered": ""}).status_code == 204
    response = client.post(f"{quick}stop/", {"level": "easy"})

    table = Table.objects.get()
    assert response.url == table.get_absolute_url()
    assert [seat.bot for seat in table.roster] == ["", "easy", "easy"]
    assert not Seeker.objects.exists()


def test_stopping_goes_back_to_the_lobby_unless_a_match_was_made(quick, people):
    pages = [client_of(user) for user in people]
    for page in pages:
        page.post(f"{quick}seek/")

    assert pages[3].post(f"{quick}stop/").url == "/lobby/"
    assert pages[0].post(f"{quick}stop/", {"level": "easy"}).url == Table.objects.get().get_absolute_url()


def test_a_retired_preset_sends_its_seekers_back_with_the_reason(anna):
    client, house = client_of(anna), Preset.objects.get(name="House")
    client.post(f"/lobby/quick/{house.pk}/seek/")
    Preset.objects.filter(pk=house.pk).update(is_retired=True)

    response = client.post(f"/lobby/quick/{house.pk}/seek/")

    assert "no longer offered" in client.get(response["HX-Redirect"]).text
    assert client.get(f"/lobby/quick/{house.pk}/").status_code == 404
    assert not Seeker.objects.exists()
