import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from ratings.models import Pool
from ratings.services import Statistics
from tests.ratings.games import finish, finisher, players

pytestmark = pytest.mark.django_db


def text_of(page):
    return " ".join(re.sub("<[^>]+>", " ", page.text).split())


def test_a_name_is_found_in_any_case(client):
    players("Ёжик")
    assertContains(client.get("/players/ёЖИК/"), '<h1 translate="no">Ёжик</h1>')


@pytest.mark.parametrize("name", ["nobody", "%00"])
def test_an_unknown_name_is_not_found(client, name):
    assert client.get(f"/players/{name}/").status_code == 404


def test_a_newcomer_has_four_provisional_ratings_and_no_games(client):
    players("Anna")
    page = client.get("/players/Anna/")
    assertContains(page, '1500<abbr class="provisional"', count=4)
    assertContains(page, "No finished games yet.")


def test_a_game_shows_in_the_statistics_and_the_history(client):
    anna, boris, vera = players("Anna", "Boris", "Vera")
    statistics = Statistics(
        deals=20, contracts=4, contracts_made=3, contract_total=500, marriages=6, bolts=2, barrels=1
    )
    finish(finisher(anna, 1, score=1001, points=75, statistics=statistics), boris, vera, key="abcdefgh2345")
    page = client.get("/players/Anna/")
    assert (
        "Wins 100% 1 of 1 Contracts made 75% 3 of 4 Average contract 125 Points won +75 "
        "Deals played 20 Marriages 6 Bolts 2 Barrels 1"
    ) in text_of(page)
    assert re.search(r"Place 1 Boris, Vera .* Score 1001 Rating 1510 \+10", text_of(page))
    assertContains(page, 'href="/tables/abcdefgh2345/"')
    assertContains(page, 'href="/tables/abcdefgh2345/replay/?seat=')
    assertContains(page, 'href="/tables/abcdefgh2345/review/?seat=')


def test_the_history_says_why_a_game_changed_no_rating(client):
    anna, boris = players("Anna", "Boris")
    finish("easy", finisher(anna, 2, has_left=True), pool=Pool.SOLO, rated=False)
    for _ in range(4):
        finish(anna, boris)
    assert re.search(
        r"over the daily limit .* Bot \(easy\) .* left early .* casual", text_of(client.get("/players/Anna/"))
    )


def test_the_chart_is_of_the_busiest_pool_unless_another_is_chosen(client):
    finish(*players("Anna"), "medium", pool=Pool.SOLO)
    assertContains(client.get("/players/Anna/?pool=nonsense"), "<polyline")
    assertNotContains(client.get("/players/Anna/?pool=full"), "<polyline")


def test_the_chart_has_decimal_points_in_russian_too(client):
    finish(*players("Anna", "Boris", "Vera"))
    page = client.get("/players/Anna/", headers={"Accept-Language": "ru"})
    assertContains(page, '<polyline points="0.0,100.0 100.0,0.0"/>')


def test_the_history_is_paged_with_the_latest_first(client):
    (anna,) = players("Anna")
    for number in range(17):
        finish(anna, "easy", pool=Pool.SOLO, key=f"{number:012}")
    pages = [re.findall(r'/tables/(\d+)/"', client.get(f"/players/Anna/?page={n}").text) for n in (1, 2)]
    assert [list(map(int, page)) for page in pages] == [list(range(16, 1, -1)), [1, 0]]


def test_a_guest_keeps_their_games_on_signing_up(client):
    guest = User.objects.create(username="guest-7", is_guest=True)
    finish(guest, "easy", pool=Pool.SOLO, rated=False, key="abcdefgh2345")
    client.force_login(guest)
    assertContains(client.get("/"), 'href="/players/guest-7/"')
    assertContains(client.get("/players/guest-7/"), '<h1 translate="no">Guest 7</h1>')
    client.post("/accounts/signup/", {"username": "Anna", "password1": "a long password"})
    assertContains(client.get("/players/Anna/"), "/tables/abcdefgh2345/")


def test_more_games_take_no_more_queries(client, django_assert_num_queries):
    anna, *others = players("Anna", *(f"player{number}" for number in range(20)))
    finish(anna, others[0])
    with CaptureQueriesContext(connection) as one_game:
        client.get("/players/Anna/")
    count = len(one_game)
    for other in others:
        finish(anna, other)
    with django_assert_num_queries(count):
        client.get("/players/Anna/")
