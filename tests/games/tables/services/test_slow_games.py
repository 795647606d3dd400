"""Slow and paused games as they are stored: their terms, their calls, and what leaves them alone."""

from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync

from games.tables import services
from games.tables.domain.clock import SLOW_CLOCKS, Clock
from games.tables.live import sweep
from games.tables.models import Preset, Status
from games.tables.models.leavers import wait_before_rated
from games.tables.models.terms import ME, OPEN, agree
from tests.games.lobby.test_forms import create
from tests.games.tables.tables import client_of, fresh, leave, move, open_table, table_of, wait

DAY = SLOW_CLOCKS["1d"]


@pytest.fixture
def slow(people):
    return table_of(people[:3], clock=DAY, is_public=True)


@pytest.mark.parametrize(("text", "label"), [("8h", "8 hours"), ("1d", "1 day"), ("3d", "3 days")])
def test_a_slow_clock_goes_with_any_preset_and_may_be_rated(db, text, label):
    for preset in Preset.objects.all():
        terms = agree(
            preset=preset, seats=[ME, OPEN, OPEN], conventions={}, clock=Clock.parse(text), is_rated=True
        )

        assert (str(terms.clock), terms.clock.label) == (text, f"{label} a move")
        assert terms.conventions.deal_limit == 3


@pytest.mark.parametrize(
    ("asked", "limit"),
    [({"conventions": {"deal_limit": 6}}, 6), ({"conventions": {"deal_limit": 0}}, 0), ({"stake": 10}, 0)],
)
def test_a_slow_game_is_short_unless_its_host_says_otherwise(db, asked, limit):
    usual = {"preset": Preset.objects.default(), "seats": [ME, OPEN, OPEN], "conventions": {}, "clock": DAY}

    assert agree(**usual | asked).conventions.deal_limit == limit


def test_a_slow_table_waits_30_days_and_then_for_nobody_to_be_ready(anna, boris):
    table, unused = (open_table(anna, [ME, OPEN], clock=DAY) for _ in range(2))

    services.take_seat(table_id=wait(table, days=29).pk, user=boris, in_browser=True)

    assert (fresh(table).status, wait(unused, days=30).status) == (Status.PLAYING, Status.CANCELLED)


def test_leaving_slow_games_earns_no_wait(people, anna):
    for _ in range(2):
        leave(table_of(people[:3], clock=DAY, is_rated=True), anna)

    assert wait_before_rated(anna.pk) == timedelta()


def test_slow_games_in_play_do_not_use_up_the_days_rated_games(people):
    tables = [table_of(people[:3], clock=clock, is_rated=True) for clock in [*[DAY] * 4, Clock(30, 120)]]

    assert [table.is_rated for table in tables] == [True] * 5


def test_next_game_leads_to_the_turn_that_runs_out_first(people, boris):
    later, sooner, paused = (table_of(people[:3], clock=SLOW_CLOCKS[text]) for text in ("3d", "1d", "8h"))
    services.ask_to_pause(table_id=paused.pk, user_id=boris.pk)
    client = client_of(boris)

    for table in (sooner, later):
        assert client.get("/tables/next/").url == table.get_absolute_url()
        assert 'href="/tables/next/"' in client.get(move(table, "pass").get_absolute_url()).text
    home = client.get("/tables/next/", follow=True).text
    assert all(text in home for text in ("No other game is waiting", ">Paused<", "3 days a move"))


def test_the_form_opens_a_short_slow_game_and_one_tap_opens_the_next(anna):
    create(anna, "Quick", size=4, clock="8h", slow_length="medium")
    client_of(anna).post("/tables/with-friends/")

    terms = [(str(seat.table.clock), seat.table.conventions.deal_limit) for seat in anna.seats.all()]
    assert terms == [("8h", 8)] * 2


@pytest.mark.django_db(transaction=True)
def test_a_restart_looks_at_no_slow_or_paused_game(table, slow, people, anna):
    services.ask_to_pause(table_id=table_of(people[:3]).pk, user_id=anna.pk)
    wait(slow, hours=23, minutes=59)

    assert [due.table_id for due in async_to_sync(sweep._ticking)()] == [table.pk]
