import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from tests.ratings.games import finish, ladder, players

pytestmark = pytest.mark.django_db


@pytest.fixture
def last_of_sixty(client):
    last, *_ = ladder({f"player{number}": 1000 + number for number in range(60)})
    client.force_login(last)
    return last


def test_rows_link_to_profiles_and_mark_provisional_ratings(client):
    finish(*players("Anna", "Boris", "Vera"))
    page = client.get("/leaderboard/")
    assertContains(page, 'href="/players/Anna/?pool=full"')
    assertContains(page, '1510<abbr class="provisional"')


@pytest.mark.parametrize("query", ["", "page=2", "page=3", "q=player5", "q=nobody"])
def test_your_own_row_is_always_shown_once(client, last_of_sixty, query):
    assertContains(client.get(f"/leaderboard/?{query}"), 'id="own-row"', count=1)


def test_you_can_jump_to_your_own_page(client, last_of_sixty):
    assertContains(client.get("/leaderboard/"), "?page=mine#own-row")
    assertContains(client.get("/leaderboard/?page=mine"), "3 of 3")


def test_paging_keeps_the_choices(client, last_of_sixty):
    assertContains(client.get("/leaderboard/?by=wins&q=play"), "?by=wins&amp;q=play&amp;page=2")


def test_someone_who_is_not_listed_learns_how_to_be(client, last_of_sixty):
    client.force_login(*players("Newcomer"))
    assertContains(client.get("/leaderboard/"), "You are not on this leaderboard yet. Finish a rated game")


@pytest.mark.parametrize(
    ("query", "explanation"),
    [("", "first place is free"), ("pool=solo&by=points", "have no stakes"), ("q=<b>", "has “&lt;b&gt;” in")],
)
def test_an_empty_leaderboard_says_why(client, query, explanation):
    page = client.get(f"/leaderboard/?{query}")
    assertContains(page, explanation)
    assertNotContains(page, "<table")


@pytest.mark.parametrize(
    "query", ["by=id", "pool=x&period=y", "page=-1", "page=x", "page=mine", f"page={10**30}", "q=%00"]
)
def test_a_mangled_link_still_shows_a_leaderboard(client, query):
    ladder({"Anna": 1500})
    assertContains(client.get(f"/leaderboard/?{query}"), "/players/Anna/")


def test_a_search_longer_than_any_name_is_explained_and_kept(client):
    page = client.get("/leaderboard/", {"q": "я" * 21})
    assertContains(page, "A name has at most 20 characters.")
    assertContains(page, f'value="{"я" * 21}"')


@pytest.mark.parametrize("query", ["", "page=3", "page=mine", "q=player"])
def test_more_players_take_no_more_queries(client, django_assert_num_queries, query):
    client.force_login(*ladder({"player": 0}))
    client.get("/")  # The first page opens the account's ledger.
    with CaptureQueriesContext(connection) as alone:
        client.get(f"/leaderboard/?{query}")
    count = len(alone)
    ladder({f"player{number}": number for number in range(100)})
    with django_assert_num_queries(count):
        client.get(f"/leaderboard/?{query}")
