from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import blocking
from games.lobby import matching
from games.lobby.models import Standby
from games.lobby.standing_by import stand_by
from games.tables import services
from tests.accounts.notifications.calls import calling
from tests.games.tables.tables import client_of, open_table, table_of
from tests.sockets import text_of

pytestmark = pytest.mark.postgres


def test_a_stranger_asks_in_the_empty_lobby_and_can_take_it_back(db, client):
    assert "Call me when somebody wants to play" in client.get("/lobby/").text

    for _ in range(2):
        page = client.post("/lobby/call-me/", follow=True)
    assert "You will be called when somebody wants to play" in text_of(page)
    assert "1 player is waiting to be called" in text_of(client_of(None).get("/lobby/"))

    assert "You will be called" not in client.post("/lobby/call-me/stop/", follow=True).text
    assert not Standby.objects.exists()


def test_a_seeker_plays_computers_meanwhile_and_is_called_to_the_next_ones_queue(anna, boris, classic):
    matching.seek(user=anna, preset=classic)
    reply = client_of(anna).post(f"/lobby/quick/{classic.pk}/stop/", {"level": "easy", "call_me": "on"})
    assert reply.url.startswith("/tables/")

    for _ in range(2):
        matching.seek(user=boris, preset=classic)

    assert calling(anna) == ["Boris wants to play."]
    assert anna.notifications.get().path == f"/lobby/quick/{classic.pk}/"
    client_of(boris).post(f"/lobby/quick/{classic.pk}/stop/")
    assert calling(anna) == []


def test_a_table_in_the_lobby_calls_until_it_is_full_and_one_by_link_never(anna, boris, vera):
    stand_by(user=anna)
    open_table(boris)
    assert calling(anna) == []

    table = open_table(boris, ["me", "open"], is_public=True)
    assert [each.path for each in anna.notifications.calling()] == [table.get_absolute_url()]
    services.take_seat(table_id=table.pk, user=vera)
    assert calling(anna) == []


def test_who_is_not_called(anna, boris, vera, gleb, guest):
    for each in (anna, boris, vera, gleb, guest):
        stand_by(user=each)
    blocking.block(owner=boris, player=anna)
    Standby.objects.filter(user=vera).update(until=timezone.now())

    open_table(anna, is_public=True, is_rated=True)

    assert [each for each in (anna, boris, vera, gleb, guest) if calling(each)] == [gleb]


def test_calls_come_no_closer_than_two_minutes(anna, boris):
    stand_by(user=anna)
    for _ in range(2):
        open_table(boris, is_public=True)
    assert len(calling(anna)) == 1

    Standby.objects.update(called_at=timezone.now() - timedelta(minutes=2))
    open_table(boris, is_public=True)
    assert len(calling(anna)) == 2


def test_a_game_with_people_ends_it(anna, boris):
    stand_by(user=anna)
    table_of([boris, anna])

    assert not Standby.objects.exists()
