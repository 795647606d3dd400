import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import ledger
from tests.accounts.visitors import lose, sign_up

PAGE = "/accounts/points/"
TOP_UP = "/accounts/points/top-up/"


@pytest.fixture
def player(client, zhenya):
    client.force_login(zhenya)
    return zhenya


def lines(response):
    return [(entry.change, entry.balance) for entry in response.context["page"]]


def stake_often(user, times):
    for number in range(times):
        ledger.hold(user=user, amount=10, pot=f"/tables/{number}/")


def test_a_new_player_finds_the_grant_in_the_menu_and_the_statement(db, client):
    sign_up(client, "Вера")
    assert f'<a href="{PAGE}">Play points:&nbsp;<strong>1,000</strong></a>' in client.get("/").text
    response = client.get(PAGE)
    assert lines(response) == [(1000, 1000)]
    assert "no money value" in response.text
    assert 'id="top-up"' not in response.text


def test_a_guest_is_sent_to_sign_up(client, guest):
    assert client.get(PAGE).url.startswith("/accounts/signup/")
    assert client.post(TOP_UP).url.startswith("/accounts/signup/")


def test_the_running_balance_carries_across_pages(client, player):
    stake_often(player, 26)
    first = client.get(PAGE)
    assert lines(first) == [(-10, balance) for balance in range(740, 990, 10)]
    assert '<a href="/tables/25/">Stake</a>' in first.text
    assert lines(client.get(PAGE, {"page": 2})) == [(-10, 990), (1000, 1000)]


@pytest.mark.parametrize("number", ["0", "x", "9" * 30])
def test_a_page_that_is_not_there_shows_one_that_is(client, player, number):
    assert lines(client.get(PAGE, {"page": number})) == [(1000, 1000)]


def test_more_entries_take_no_more_queries(client, player, django_assert_num_queries):
    ledger.balance(player)
    with CaptureQueriesContext(connection) as queries:
        client.get(PAGE)
    with_one_entry = len(queries)
    stake_often(player, 30)
    with django_assert_num_queries(with_one_entry):
        client.get(PAGE)


def test_a_reason_is_shown_as_text(client, player):
    ledger.adjust(user=player, change=5, reason="<b>Sorry</b>", author=player)
    assert "&lt;b&gt;Sorry&lt;/b&gt;" in client.get(PAGE).text


def test_the_button_tops_up_once(client, player):
    lose(player, 960)
    assert "Claim 60 play points" in client.get(TOP_UP, follow=True).text
    assert "60 play points added." in client.post(TOP_UP, follow=True).text
    lose(player, 100)
    again = client.post(TOP_UP, follow=True)
    assert "You have had today" in str(*again.context["messages"])
    assert 'id="top-up"' not in again.text
    assert ledger.balance(player) == 0


def test_a_refused_top_up_says_that_stakes_count(client, player):
    ledger.hold(user=player, amount=1000, pot="/tables/abc/")
    assert "less than 100, counting their stakes" in client.post(TOP_UP, follow=True).text
