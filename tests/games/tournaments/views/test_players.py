"""What players see."""

import csv
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import ledger
from accounts.models import User
from games.tournaments import services
from games.tournaments.models import Format, Match, Result
from games.tournaments.pages.tournament import Tab
from tests.extent import one_in
from tests.games.tables.tables import client_of
from tests.games.tournaments import builders
from tests.games.tournaments.builders import matches, planned, settle_round, soon, started, wait

pytestmark = pytest.mark.django_db
SCORES = {"Anna": 200, "Boris": 100, "Вера": 100}


def page(tournament, user=None, **query):
    response = client_of(user).get(tournament.get_absolute_url(), query)
    assert response.status_code == 200
    return response.text


def test_the_list_hides_tournaments_by_link_and_cancelled_ones_from_outsiders(anna, gleb, olga):
    planned([anna], name="Secret cup", is_public=False)
    off = planned([anna], name="Rained off")
    services.cancel(tournament_id=off.pk, author=olga, reason="Rain")

    def listed(user):
        html = client_of(user).get("/tournaments/").text
        return [name in html for name in ("Daily Thousand", "Secret cup", "Rained off")]

    assert listed(None) == listed(gleb) == [True, False, False]
    assert listed(anna) == listed(olga) == [True, True, True]


def test_a_stranger_enters_as_a_guest_with_one_tap():
    tournament = planned()
    response = client_of(None).post(f"{tournament.get_absolute_url()}join/", follow=True)

    assert tournament.entries.get().user.is_guest
    assert "You are in." in response.text


@pytest.mark.parametrize("format", one_in(2, Format.values))
def test_every_tab_shows_the_organisers_words_as_text_at_every_stage(people, olga, format):  # noqa: A002
    tournament = planned(people, bots=1, name="<i>Cup", format=format, rounds=1, has_final=True, fee=5)
    services.announce(tournament_id=tournament.pk, author=olga, text="<i>Tea")
    steps = [
        lambda: services.start(tournament_id=tournament.pk),
        lambda: settle_round(tournament, SCORES),
        lambda: wait(tournament, minutes=1),
        lambda: settle_round(tournament, SCORES),
        lambda: wait(tournament, minutes=1),
    ]
    for step in [lambda: None, *steps]:
        step()
        for tab, reader in zip(Tab, [people[0], olga, None, people[1], olga], strict=True):
            html = page(tournament, reader, tab=tab, page="x", round="9" * 30)
            assert "&lt;i&gt;Cup" in html
            assert "<i>" not in html
    assert 'id="podium"' in html
    assert "&lt;i&gt;Tea" in html


def test_the_cross_table_links_to_games_and_players(trio):
    tournament = settle_round(started(trio), SCORES)
    html = page(tournament)

    assert html.count(f'href="{matches(tournament)[0].get_absolute_url()}"') == 3
    assert 'href="/players/Anna/"' in html


def test_a_duplicate_round_shows_no_score_and_no_table_until_it_is_over(trio, olga):
    tournament = started(bots=6, format=Format.DUPLICATE)
    first, second = matches(tournament)
    builders.play(first)
    builders.advance(tournament)
    first.results.update(totals=[765])
    correction = f"{tournament.get_absolute_url()}tables/{first.pk}/correct/"

    def shown():
        pages = [page(tournament, olga, tab=Tab.TABLES), client_of(olga).get(correction, follow=True).text]
        record = client_of(None).get(f"{first.get_absolute_url()}record.json")
        return [bool(re.search('[>"]765[<"]', html)) for html in pages], record.status_code

    assert shown() == ([False, False], 403)
    builders.play(second)
    builders.advance(tournament)
    assert shown() == ([True, True], 200)


def test_the_standings_of_a_thousand_are_paged_and_take_as_many_queries_as_those_of_six(anna):
    def read(tournament, **query):
        client = client_of(anna)
        with CaptureQueriesContext(connection) as queries:
            html = client.get(tournament.get_absolute_url(), query).text
        return len(queries), html.count('<th scope="row"')

    tournament = settle_round(started([anna], bots=5), {})
    ledger.account_of(anna)
    queries, _rows = read(tournament)
    services.add_computers(tournament_id=tournament.pk, count=994, level="easy")
    match = Match.objects.filter(tournament=tournament).first()
    Result.objects.bulk_create(
        Result(match=match, seat=entry.lot, entry=entry, place=2, points=3)
        for entry in tournament.entries.filter(lot__gt=6)
    )
    assert read(tournament) == read(tournament, page=20) == (queries, 50)


def test_only_an_entrants_pages_have_the_banner(anna, gleb):
    planned([anna])
    assert "tournament-banner" in client_of(anna).get("/rules/").text
    assert "tournament-banner" not in client_of(gleb).get("/rules/").text


def test_the_banner_asks_for_a_check_in_and_carries_announcements(anna, olga):
    tournament = wait(planned([anna], starts_at=soon(40)), minutes=15)
    services.announce(tournament_id=tournament.pk, author=olga, text="Tea is served")
    html = client_of(anna).get("/rules/").text

    assert f'action="{tournament.get_absolute_url()}check-in/"' in html
    assert "Tea is served" in html


def test_the_profile_has_trophies_but_keeps_a_private_tournaments_address(people):
    tournament = settle_round(started(people, rounds=1, is_public=False), SCORES)

    assert "Club night" not in client_of(None).get("/players/Gleb/").text
    html = client_of(None).get("/players/Anna/").text
    assert "Club night" in html
    assert tournament.pk not in html


@pytest.mark.parametrize(
    ("language", "delimiter", "half"), [("en", ",", "1.5"), ("ru", ";", "1,5"), ("pl", ";", "1,5")]
)
def test_the_csv_opens_in_the_readers_spreadsheet_and_holds_no_formula(trio, language, delimiter, half):
    tournament = settle_round(started(trio, name="Кубок\n«2»"), SCORES | {"Boris": -50, "Вера": -50})
    User.objects.filter(username="Anna").update(username="=1+1")
    response = client_of(None).get(
        f"{tournament.get_absolute_url()}standings.csv", headers={"Accept-Language": language}
    )

    assert response.content.startswith(b"\xef\xbb\xbf")
    _head, first, *others = csv.reader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=delimiter)
    assert first[:4] == ["1", "'=1+1", "6", "200"]
    assert ["Вера", half, "-50"] in [row[1:4] for row in others]
