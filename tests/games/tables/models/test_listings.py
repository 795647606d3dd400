import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.games.tables.tables import client_of, finish, leave, open_table, table_of
from tests.sockets import text_of


def to_resume(user):
    return re.findall(r'href="/tables/(\w{12})/">Resume', client_of(user).get("/").text)


def test_the_home_page_offers_a_stranger_a_game(db, client):
    page = client.get("/").text

    assert 'id="play-now"' in page
    assert 'id="resume"' not in page


def test_the_home_page_lists_the_games_that_a_person_still_sits_at(table, people, anna, gleb):
    waiting = open_table(anna)
    finish(table_of(people[:3]))
    leave(table_of(people[:3]), anna)

    assert to_resume(anna) == [waiting.pk, table.pk]
    assert to_resume(gleb) == []


def test_the_home_page_says_whose_turn_it_is(table, anna, boris):
    assert "Your turn" in text_of(client_of(boris).get("/"))
    assert "Your turn" not in text_of(client_of(anna).get("/"))


def test_the_home_page_takes_the_same_queries_for_one_game_as_for_six(
    table, people, anna, django_assert_num_queries
):
    client = client_of(anna)
    client.get("/")  # the first visit opens her points account
    with CaptureQueriesContext(connection) as queries:
        client.get("/")
    count = len(queries)
    for _ in range(5):
        table_of(people)

    with django_assert_num_queries(count):
        client.get("/")
