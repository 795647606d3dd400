import re

import pytest

from games.commands.verify import verify
from games.engine import Shuffle
from games.tables import services
from games.tables.models import Table
from tests.games.tables.tables import client_of, finish, open_table, play_out, table_of


def commitment_on(response):
    return re.search('name="seed_token" value="(.+?)" data-commitment="(.+?)"', response.text).groups()


def opened(response):
    return Table.objects.get(pk=response.url.split("/")[2])


def stated(table):
    return client_of(None).get(f"/tables/{table.pk}/record.json").json()["shuffle"]


@pytest.mark.parametrize(
    ("path", "action", "fields"),
    [
        ("/", "/tables/play-now/", {}),
        ("/", "/tables/with-friends/", {}),
        ("/lobby/", "/tables/play-now/", {}),
        ("/lobby/quick/{}/", "/lobby/quick/{}/stop/", {"level": "easy"}),
        ("/lobby/new/{}/", "/lobby/new/{}/", {"seat_2": "open", "seat_3": "open", "clock": "30+120"}),
    ],
)
def test_a_form_opens_the_table_whose_commitment_it_showed(client, classic, path, action, fields):
    response = client.get(path.format(classic.pk))
    if "/new/" in path:
        usual = {field.name: field.value() for field in response.context["form"]}
        fields = {name: value for name, value in usual.items() if value is not None} | fields
    token, commitment = commitment_on(response)
    table = opened(client.post(action.format(classic.pk), {"seed_token": token, "word": "mine", **fields}))
    assert (table.shuffle.commitment, table.shuffle.words[0]) == (commitment, "mine")


def test_a_guest_sees_the_commitment_before_adding_a_word(anna, boris):
    table, client = open_table(anna, is_public=True), client_of(boris)
    for page in ("/lobby/", f"/tables/{table.pk}/", f"/tables/{table.pk}/score/"):
        assert table.shuffle.commitment in client.get(page).text
        assert table.secret not in client.get(page).text
    client.post(f"/tables/{table.pk}/sit/", {"word": "boris"})
    assert stated(table) == {"commitment": table.shuffle.commitment, "words": ["", "boris", ""]}


def test_a_rematch_has_a_new_secret_and_new_words(table, anna, boris):
    finish(table)
    token, commitment = commitment_on(client_of(anna).get(f"/tables/{table.pk}/"))
    client_of(anna).post(f"/tables/{table.pk}/rematch/", {"seed_token": token, "word": "anna"})
    rematch = opened(client_of(boris).post(f"/tables/{table.pk}/rematch/", {"word": "boris"}))
    assert stated(rematch) == {"commitment": commitment, "words": ["boris", "", "anna"]}


def test_the_secret_is_shown_only_when_the_game_is_over_and_unsealed(client, table):
    assert "secret" not in stated(table)
    Table.objects.update(is_sealed=True, owner_path="/tournaments/1/")
    finish(table)
    assert table.secret not in client.get(f"/tables/{table.pk}/record.json").text
    services.unseal(table_id=table.pk)
    assert Shuffle(stated(table)["secret"]).commitment == stated(table)["commitment"]


def test_a_game_played_at_a_table_passes_both_checks(client, people, tmp_path):
    table = play_out(table_of(people[:3], {"deal_limit": 3}))
    assert "Deals checked: 3." in client.get(f"/tables/{table.pk}/shuffles/").text
    (tmp_path / "game.json").write_bytes(client.get(f"/tables/{table.pk}/record.json").content)
    assert verify(str(tmp_path / "game.json"), commitment=table.shuffle.commitment) == 0


def test_stacked_cards_fail_the_check(client, finished):
    page = client.get(f"/tables/{finished.pk}/shuffles/").text
    assert "Some deals do not follow" in page
    assert "Deals checked" not in page
