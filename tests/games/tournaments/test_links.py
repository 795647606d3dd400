import pytest

from games.api.services import issue_token
from tests.games.tables.tables import client_of, finish, table_of
from tests.games.tournaments import builders


def is_told(reader, table_id):
    """Whether Anna's profile gives the table's address: on the page, and in the API."""
    browser, headers = client_of(reader), {"Authorization": f"Bearer {issue_token(user=reader, name='x')}"}
    [game] = browser.get("/api/v1/players/Anna", headers=headers).json()["recent_games"]
    return table_id in browser.get("/players/Anna/").text, game["table"] == table_id


@pytest.mark.parametrize("is_public", [True, False])
def test_a_profile_links_a_table_by_link_only_for_its_players(client, trio, boris, gleb, is_public):
    table = finish(table_of(trio, is_public=is_public))

    assert is_told(boris, table.pk) == (True, True)
    assert is_told(gleb, table.pk) == (is_public, is_public)
    stranger = client.get("/players/Anna/").text
    assert (table.pk in stranger, "Boris, Вера" in stranger) == (is_public, True)


@pytest.mark.parametrize("is_public", [True, False])
def test_an_tournaments_table_is_as_private_as_the_tournament(trio, gleb, is_public):
    tournament = builders.play_out(builders.started(trio, rounds=1, is_public=is_public))

    assert is_told(gleb, tournament.matches.get().table_id) == (is_public, is_public)
