import pytest

from games.engine import PACK, Shuffle
from games.replay.positions import Position, Timeline
from games.tables import services
from games.tables.models import Table
from tests.games.replay.games import cards_on, record_of, shuffled_game
from tests.games.replay.test_uploads import upload
from tests.games.tables.tables import after_one_deal, client_of, leave

STEP = {"HX-Request": "true", "HX-Target": "board"}
PAGES = ["replay", "review", "shuffles"]


def replay(client, table, **query):
    return client.get(f"/tables/{table.pk}/replay/", query)


@pytest.mark.parametrize("path", PAGES)
def test_a_game_in_play_is_closed_even_to_its_players(table, anna, path):
    response = client_of(anna).get(f"/tables/{after_one_deal(table).pk}/{path}/")
    assert response.status_code == 403
    assert not cards_on(response)
    assert table.secret not in response.text


@pytest.mark.parametrize("path", PAGES)
def test_a_sealed_game_is_closed_until_its_round_is_over(finished, anna, path):
    Table.objects.update(is_sealed=True, owner_path="/tournaments/1/")
    assert client_of(anna).get(f"/tables/{finished.pk}/{path}/").status_code == 403
    services.unseal(table_id=finished.pk)
    assert client_of(None).get(f"/tables/{finished.pk}/{path}/").status_code == 200


def test_a_game_that_ended_in_its_first_deal_has_no_replay(client, table, people):
    assert replay(client, leave(table, *people[:3])).status_code == 404


def test_the_deal_that_everyone_left_is_not_shown(client, table, people):
    response = replay(client, leave(after_one_deal(table), *people[:3]), deal=2)
    assert response.context["board"].at == (1, 0)


def test_all_hands_and_the_talon_lie_open_by_default(client, finished):
    assert cards_on(replay(client, finished)) == set(map(str, PACK))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_one_seats_view_shows_only_what_that_seat_saw(client, db, players):
    game = shuffled_game(Shuffle("views"), players, deals=2, hidden_talon=True, dark=True)
    address, line = upload(client, record_of(game)).url, Timeline(game)
    for move in range(len(game.deals[0].history) + 1):
        seat, deal = move % players, line.deal_at(Position(1, move))
        played = {play.card for trick in (*deal.tricks, deal.trick) for play in trick.plays}
        known = {
            *deal.hands[seat],
            *played,
            *(deal.talon if seat == deal.declarer or deal.talon_is_shown else ()),
        }
        response = client.get(address, {"move": move, "seat": seat, "hands": "own"}, headers=STEP)
        assert response.status_code == 200
        assert cards_on(response) <= set(map(str, known))
        assert cards_on(response) >= set(map(str, deal.hands[seat] if move else ()))


def test_a_player_sits_at_the_bottom_of_their_own_game(finished, vera):
    assert replay(client_of(vera), finished).context["board"].viewpoint.seat == 2


def test_the_summary_follows_the_last_card(client, finished):
    assert "Anna makes 300" not in client.get(f"/tables/{finished.pk}/replay/?move=28", headers=STEP).text
    assert "Anna makes 300" in client.get(f"/tables/{finished.pk}/replay/?move=29", headers=STEP).text


@pytest.mark.parametrize(
    ("query", "position"),
    [({"deal": 99, "move": -4}, (6, 0)), ({"deal": "x", "move": "9" * 5000, "seat": 7}, (1, 0))],
)
def test_a_garbled_link_opens_the_nearest_position(client, finished, query, position):
    assert replay(client, finished, **query).context["board"].at == position


def test_a_step_does_not_read_the_log_again(client, finished, django_assert_max_num_queries):
    replay(client, finished)
    with django_assert_max_num_queries(3) as captured:
        response = client.get(f"/tables/{finished.pk}/replay/?deal=4&move=9", headers=STEP)
    assert "<html" not in response.text
    assert not any("logentry" in query["sql"] for query in captured.captured_queries)
