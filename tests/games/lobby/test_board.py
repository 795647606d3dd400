import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.lobby import topics
from games.tables import services
from games.tables.models import Preset
from games.tables.models.terms import ME, OPEN, Terms
from tests.games.tables.tables import (
    after_one_deal,
    client_of,
    finish,
    leave,
    open_table,
    person,
    table_of,
    tournament_table,
)
from tests.sockets import text_of


def listed(html):
    return re.findall(r'id="table-(\w{12})"', html)


def test_an_empty_lobby_says_what_to_do(db, client):
    assert "Nobody is waiting right now" in client.get("/lobby/").text
    assert "No open table fits these filters" in client.get("/lobby/?size=2").text


def test_a_row_shows_seats_ratings_stake_clock_and_unusual_conventions(client, anna):
    open_table(anna, conventions={"golden": True, "redeal": False}, stake=50, is_rated=True, is_public=True)

    row = text_of(re.search(r'id="board".*', client.get("/lobby/").text, re.S)[0])

    for words in [
        "Anna 1500?",
        "Open seat",
        "Rated",
        "Stake 50",
        "30 s + 120 s",
        "Redeal: off",
        "Golden deals",
    ]:
        assert words in row
    assert "Concession" not in row


def test_only_public_live_unsealed_tables_are_listed(client, people, anna):
    waiting, playing = open_table(anna, is_public=True), after_one_deal(table_of(people[:3], is_public=True))
    open_table(anna)
    finish(table_of(people[:3], is_public=True))
    tournament_table(players=people, terms=Terms(is_public=True), owner_path="/e/", sealed_secret="s")

    page = client.get("/lobby/").text

    assert listed(page) == [waiting.pk, playing.pk]
    assert re.search(r"Anna \S+ 300 Boris \S+ 0", text_of(page))


def test_filters_narrow_the_list_and_nonsense_filters_nothing(client, anna):
    house = Preset.objects.get(name="House")
    pair = open_table(anna, [ME, OPEN], is_public=True, is_rated=True).pk
    staked = open_table(anna, is_public=True, stake=5, preset_id=house.pk).pk
    expected = {
        "size=2": [pair],
        f"preset={house.pk}": [staked],
        "kind=rated": [pair],
        "kind=casual": [staked],
        "kind=staked": [staked],
        "kind=free": [pair],
        "kind=staked&size=2": [],
        f"size=9&kind=%00&preset={10**30}": [staked, pair],
    }

    assert {query: listed(client.get(f"/lobby/?{query}").text) for query in expected} == expected


def test_the_lobby_takes_the_same_queries_for_2_tables_as_for_52_and_shows_45(people, anna):
    client = client_of(anna)
    client.get("/lobby/")  # the first visit opens her points account

    def add(waiting, playing):
        for number in range(waiting):
            open_table(person(f"host{waiting}x{number}"), is_public=True, stake=number)
        for _ in range(playing):
            table_of(people, is_public=True)
        with CaptureQueriesContext(connection) as queries:
            return len(listed(client.get("/lobby/").text)), len(queries)

    _rows, queries = add(1, 1)

    assert add(34, 16) == (30 + 15, queries)


@pytest.fixture
def no_gathering(monkeypatch):
    monkeypatch.setattr(topics, "GATHERING_SECONDS", 0)


@pytest.mark.usefixtures("no_gathering")
def test_the_pushed_list_follows_a_tables_life_and_equals_a_fresh_page(connect, client, anna, boris):
    socket = connect("/ws/?lobby")
    assert listed(socket.receive()) == []

    def pushed():
        html = socket.receive()
        assert html.strip() in client.get("/lobby/").text
        return html

    table = open_table(anna, [ME, OPEN], is_public=True)
    assert f"join-{table.pk}" in pushed()
    services.take_seat(table_id=table.pk, user=boris)
    assert f"watch-{table.pk}" in pushed()
    leave(table, anna, boris)
    assert socket.until("(?s)Nobody is waiting(?!.*watch-)")


@pytest.mark.usefixtures("no_gathering")
def test_a_socket_keeps_its_filters_and_language(connect, anna):
    socket = connect("/ws/?lobby=size%3D2", query="language=ru")
    socket.receive()

    open_table(anna, is_public=True)
    pair = open_table(anna, [ME, OPEN], is_public=True)

    html = socket.receive()
    assert listed(html) == [pair.pk]
    assert "Open seat" not in html


def test_the_lobbys_socket_takes_no_orders(connect):
    assert text_of(connect("/ws/?lobby").ask({"move": "pass"})) == "The server could not read that message."


@pytest.mark.usefixtures("no_gathering")
def test_the_lobby_marks_a_readers_own_tables_for_them_alone(connect, anna, boris):
    hers, his = (connect("/ws/?lobby", user) for user in (anna, boris))

    table = open_table(anna, is_public=True, stake=70)

    for html in (hers.until(table.pk)[-1], client_of(anna).get("/lobby/").text):
        assert "Back to your table" in html
        assert f"join-{table.pk}" not in html
    assert "Sit down and stake 70" in his.until(table.pk)[-1]
