"""What open pages are told."""

from datetime import timedelta
from urllib.parse import quote

import pytest
from django.utils import timezone

from core.realtime import partials
from games.tables import services as tables
from games.tournaments import services
from games.tournaments.models import Format, Notice, Tournament
from games.tournaments.pages import banner
from games.tournaments.topics import BannerTopic, TournamentTopic
from tests.games.tournaments.builders import (
    advance,
    match_of,
    matches,
    planned,
    play,
    settle_round,
    soon,
    started,
)
from tests.sockets import text_of


@pytest.fixture(autouse=True)
def no_gathering(transactional_db, monkeypatch):
    monkeypatch.setattr(partials, "GATHERING_SECONDS", 0)


@pytest.fixture
def watch(connect):
    return lambda tournament, user=None, query="": connect(
        f"/ws/?tournament={tournament.pk}?{quote(query)}", user
    )


def count_renderings(monkeypatch, kind):
    readers, render = [], kind.render
    monkeypatch.setattr(kind, "render", lambda topic: readers.append(topic.page.user_id) or render(topic))
    return readers


def test_each_reader_is_told_what_their_own_page_would_show(watch, trio, gleb, olga):
    tournament = planned(trio)
    pages = [watch(tournament, user) for user in (None, gleb, olga)]
    for page in pages:
        page.receive()

    services.join(tournament_id=tournament.pk, user=gleb)

    pushes = [page.until("Gleb")[-1] for page in pages]
    for page, push in zip(pages, pushes, strict=True):
        assert text_of(push) in text_of(page.browser.get(tournament.get_absolute_url()))
        assert "csrfmiddlewaretoken" not in push
        assert "form_key" not in push
    assert [("You are in." in push, "Start now" in push) for push in pushes] == [
        (False, False),
        (True, False),
        (False, True),
    ]
    assert f"http://testserver{tournament.get_absolute_url()}" in pushes[2]


@pytest.mark.parametrize("about", ["", "nosuchthing1", "%00", "é"])
def test_only_a_tournaments_id_opens_its_topic(connect, about):
    assert not connect(f"/ws/?tournament={about}").is_open


def test_a_tables_progress_is_pushed_but_not_its_sealed_scores(watch, trio, anna):
    tournament = started(trio, bots=3, format=Format.DUPLICATE)
    page, match = watch(tournament, query="tab=tables"), match_of(tournament, anna)
    assert page.receive().count(">away<") == 3

    tables.come_back(table_id=match.table_id, user_id=anna.pk)
    assert page.receive().count(">away<") == 2

    play(match)
    advance(tournament)
    match.results.update(totals=[765])
    services.pause(tournament_id=tournament.pk)
    assert ">765<" not in page.until("has paused")[-1]


def test_a_burst_is_rendered_once_and_only_for_those_whom_it_concerns(watch, connect, anna, monkeypatch):
    tournament = started([anna], bots=11)
    page, above = watch(tournament, query="tab=about"), connect("/ws/?banner=/rules/", anna)
    page.receive(), above.receive()
    pages, banners = (count_renderings(monkeypatch, kind) for kind in (TournamentTopic, BannerTopic))
    monkeypatch.setattr(partials, "GATHERING_SECONDS", 0.1)

    for match in set(matches(tournament)) - {match_of(tournament, anna)}:
        play(match)
        advance(tournament)

    assert "Tables finished: 3 of 4." in page.receive()
    assert (pages, banners) == ([None], [])


def test_an_open_page_is_called_to_its_table_and_stops_listening_at_the_end(connect, watch, trio, anna):
    tournament = planned(trio, rounds=1)
    above, page = connect("/ws/?banner=/rules/", anna), watch(tournament)
    assert "when the organiser is ready" in above.receive()

    services.start(tournament_id=tournament.pk)
    table = match_of(tournament, anna).get_absolute_url()
    assert f'href="{table}"' in above.receive()
    assert "Go to your table" not in connect(f"/ws/?banner={table}", anna).receive()
    tables.leave_table(table_id=match_of(tournament, anna).table_id, user_id=anna.pk)
    assert "Other tables are still playing." in above.receive()

    settle_round(tournament, {})
    assert "data-topic" not in above.receive()
    assert "data-topic" not in page.until("The tournament is over")[-1]


def test_a_stranger_has_an_empty_banner_and_keeps_their_socket(connect):
    assert text_of(connect("/ws/?banner=/").receive()) == ""


def test_check_in_opens_and_an_announcement_goes_by_time_alone(connect, watch, anna, olga, clock):
    tournament, moment = planned([anna], starts_at=soon(40)), timedelta(milliseconds=50)
    services.announce(tournament_id=tournament.pk, author=olga, text="Tea is served")
    Tournament.objects.update(starts_at=soon(30) + moment)
    Notice.objects.update(at=timezone.now() - banner.ANNOUNCED_FOR + 2 * moment)
    above, page = connect("/ws/?banner=/", anna), watch(tournament, anna)
    assert "check-in/" not in above.receive() + page.receive()

    clock.now += moment
    assert "check-in/" in page.receive()
    assert "Tea is served" in above.until("check-in/")[-1]
    clock.now += moment
    assert "Tea is served" not in above.receive()
