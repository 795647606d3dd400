import pytest
from django.test import Client

from games.engine import Record
from games.tables import services
from games.tables.models import Status, Table
from tests.games.tables.tables import client_of, finish, fresh, leave, near_the_end, open_table, table_of
from tests.sockets import text_of


def test_play_now_seats_a_new_guest_with_two_labelled_computers(db, client):
    page = text_of(client.post("/tables/play-now/", {"level": "easy", "rated": "on"}, follow=True))

    table = Table.objects.get()
    assert (table.status, table.has_clock, table.is_rated, table.is_public) == (
        Status.PLAYING,
        False,
        False,
        False,
    )
    assert table.roster[0].user.is_guest
    assert [seat.bot for seat in table.roster] == ["", "easy", "easy"]
    assert "Bot Fox" in page


def test_an_unknown_level_is_a_bad_request(db, client):
    assert client.post("/tables/play-now/", {"level": "genius"}).status_code == 400
    assert not Table.objects.exists()


def test_friends_join_by_the_link(anna):
    link = client_of(anna).post("/tables/with-friends/").url

    assert f'value="http://testserver{link}"' in client_of(anna).get(link).text
    for friend in (Client(), Client()):
        assert "Take a seat" in friend.get(link).text
        friend.post(f"{link}sit/")

    for seat in Table.objects.get().people:
        services.say_ready(table_id=seat.table_id, user_id=seat.user_id)
    assert Table.objects.get().status == Status.PLAYING


def test_a_guest_keeps_the_seat_on_registering(db, client):
    link = client.post("/tables/play-now/").url

    client.post("/accounts/signup/", {"username": "Женя", "password1": "two marriages 180"})

    assert client.get(link).text.count('id="held-') == 7
    assert str(Table.objects.get().roster[0]) == "Женя"


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("sit", "This table has no open seat."),
        ("fill", "This table has no open seat."),
        ("leave", "You are not seated at this table."),
        ("rematch", "You are not seated at this table."),
    ],
)
def test_an_action_needs_a_post_with_a_token_and_explains_a_refusal(table, gleb, action, reason):
    client, path = client_of(gleb), f"{table.get_absolute_url()}{action}/"

    assert reason in text_of(client.post(path, follow=True))
    assert client.get(path).status_code == 405
    assert Client(enforce_csrf_checks=True).post(path).status_code == 403
    assert client.post(f"/tables/aaaaaaaaaaaa/{action}/").status_code == 404
    assert fresh(table).revision == table.revision


@pytest.mark.parametrize("end", ["", "score/", "record.json"])
def test_a_tables_pages_open_in_every_state_and_are_never_cached(client, people, anna, table, end):
    for each in [open_table(anna), leave(open_table(anna), anna), table, finish(table_of(people[:3]))]:
        response = client.get(each.get_absolute_url() + end)

        assert response.status_code == 200
        assert "no-store" in response["Cache-Control"]
    assert client.get(f"/tables/aaaaaaaaaaaa/{end}").status_code == 404


def test_the_scoresheet_explains_each_line_and_lists_the_conventions(client, people):
    table = near_the_end(table_of(people[:3], {"dump_truck": True}))

    sheet = text_of(client.get(f"{table.get_absolute_url()}score/"))

    for words in [
        "Deal 3 · Вера makes 200",
        "−120 Third bolt",
        "−20 Onto the barrel, at 880",
        "Dump truck on",
    ]:
        assert words in sheet
    assert "Deal 6" not in sheet


def test_the_record_replays_to_the_result(client, table):
    record = Record.loads(client.get(f"{finish(table).get_absolute_url()}record.json").content)

    assert record.players == ("Anna", "Boris", "Вера")
    assert (record.game.scores, record.game.places) == ((1001, 180, 80), (1, 2, 3))


@pytest.mark.parametrize("terms", [{"is_rated": True}, {"stake": 50}], ids=["rated", "staked"])
def test_a_guest_who_cannot_sit_is_offered_an_account_and_brought_back(anna, client, terms):
    link = open_table(anna, **terms).get_absolute_url()
    signup = f"/accounts/signup/?next={link}"
    assert client.get(link).text.count(f'href="{signup}"') == 2, "in the waiting room, and in the chat"

    assert client.post(f"{link}sit/").url == signup
    assert client.post(signup, {"username": "Женя", "password1": "two marriages 180"}).url == link
    client.post(f"{link}sit/")

    assert str(Table.objects.get().roster[1]) == "Женя"
    assert signup not in client.get(link).text
