import pytest
from django.utils import timezone

from games.api.auth import PersonalToken
from games.tables.models import Seat
from tests.games.api.programs import cause, stored


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic YTpi", "Bearer é\0"])
def test_a_bad_token_is_refused(anna, header):
    reply = anna.get("/me", Authorization=header)
    assert cause(reply) == (401, "unauthorized")
    assert reply["WWW-Authenticate"] == "Bearer"


def test_a_session_is_no_token(anna, client):
    client.force_login(anna.user)
    assert client.get("/api/v1/me").status_code == 401


def test_an_inactive_users_token_stops_working(anna):
    anna.user.is_active = False
    anna.user.save()
    assert anna.get("/me").status_code == 401


@pytest.mark.parametrize("absence", [{"away_since": timezone.now()}, {"has_arrived": False}])
def test_any_call_counts_as_being_present(anna, table, absence):
    Seat.objects.update(**absence)
    anna.get("/presets")
    assert [seat.has_arrived and not seat.away_since for seat in stored(table).roster] == [True, False]


def test_presence_costs_one_query_beside_the_tokens(anna, table, rf, django_assert_num_queries):
    with django_assert_num_queries(2):
        assert PersonalToken()(rf.get("/", headers=anna.headers)) == anna.user
