from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from core.models import Job
from games.lobby import matching
from games.lobby.models import Seeker
from games.tables.models import Preset, Table
from tests.core.test_jobs import work
from tests.games.tables.tables import client_of

HERE = {"action": "here"}


@pytest.fixture
def quick(classic):
    return f"/lobby/quick/{classic.pk}/"


@pytest.fixture
def waiting(connect, quick, classic):
    """Opens a waiting page, which has answered the server once."""

    def open_page(user):
        assert 'data-topic="quick-match"' in client_of(user).post(f"{quick}seek/").text
        page = connect(f"/ws/?quick-match={classic.pk}", user)
        page.until('id="question"')
        page.send(HERE)
        page.until("Looking for players")
        return page

    return open_page


def test_every_waiting_page_is_sent_to_the_table(waiting, trio):
    pages = [waiting(user) for user in [*trio, trio[0]]]

    work(seconds=1)

    for page in pages:
        assert f'href="{Table.objects.get().get_absolute_url()}"' in page.until("to-table")[-1]
    assert not Seeker.objects.exists()
    assert not Job.objects.exists()


def test_a_page_that_missed_its_match_hears_of_it_on_reconnecting(connect, classic, waiting, trio, anna):
    for user in trio:
        waiting(user)
    matching.match_seekers()

    assert Table.objects.get().pk in connect(f"/ws/?quick-match={classic.pk}", anna).ask(HERE)


def test_a_page_that_was_left_is_not_matched(waiting, trio):
    pages = [waiting(user) for user in trio]

    pages[0].close()
    matching.match_seekers()

    assert not Table.objects.exists()


def test_a_second_tab_does_not_bring_back_somebody_who_stopped(quick, waiting, anna):
    other_tab = waiting(anna)

    assert client_of(anna).post(f"{quick}stop/").url == "/lobby/"

    assert "no longer in this queue" in other_tab.ask(HERE)
    assert not Seeker.objects.exists()


def test_a_stranger_becomes_a_guest_and_gets_a_token_that_works(quick):
    client = Client(enforce_csrf_checks=True)

    def load_and_seek():
        return client.post(f"{quick}seek/", {"csrfmiddlewaretoken": client.get(quick).context["csrf_token"]})

    assert load_and_seek()["HX-Refresh"] == "true"
    assert load_and_seek().status_code == 200
    assert Seeker.objects.get().user.is_guest


def test_after_ten_seconds_computer_players_are_offered(quick, waiting, anna):
    page = waiting(anna)
    Seeker.objects.update(since=F("since") - timedelta(seconds=10))

    assert "play computer players now" in page.ask(HERE)
    assert "play computer players now" not in page.ask(HERE)
    response = client_of(anna).post(f"{quick}stop/", {"level": "easy"})

    table = Table.objects.get()
    assert response.url == table.get_absolute_url()
    assert [seat.bot for seat in table.roster] == ["", "easy", "easy"]
    assert not Seeker.objects.exists()


def test_stopping_goes_back_to_the_lobby_unless_a_match_was_made(quick, waiting, people, anna, gleb):
    for user in people:
        waiting(user)
    matching.match_seekers()

    assert client_of(gleb).post(f"{quick}stop/").url == "/lobby/"
    stopped = client_of(anna).post(f"{quick}stop/", {"level": "easy"})
    assert stopped.url == Table.objects.get().get_absolute_url()


def test_a_retired_preset_sends_its_seekers_back_with_the_reason(anna):
    client, house = client_of(anna), Preset.objects.get(name="House")
    client.post(f"/lobby/quick/{house.pk}/seek/")
    Preset.objects.filter(pk=house.pk).update(is_retired=True)

    assert matching.keep_seeking(user_id=anna.pk) is None
    response = client.post(f"/lobby/quick/{house.pk}/seek/")

    assert "no longer offered" in client.get(response["HX-Redirect"]).text
    assert client.get(f"/lobby/quick/{house.pk}/").status_code == 404
    assert not Seeker.objects.exists()


@pytest.mark.parametrize(("language", "first"), [("pl-PL,pl;q=0.9,en;q=0.8", "Polish"), ("en-GB", "Classic")])
def test_a_browser_that_asks_for_polish_is_offered_the_polish_preset_first(client, db, language, first):
    headers = {"Accept-Language": language}

    assert client.get("/lobby/", headers=headers).context["presets"][0].name == first
    assert client.get("/lobby/new/", headers=headers).context["preset"].name == first
    client.post("/tables/play-now/", headers=headers)
    assert Table.objects.get().preset.name == first
