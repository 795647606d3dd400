import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from core.limits import MAX_BODY_BYTES
from games.tables.web.guards import COSTLY_PAGES
from tests.games.tables.tables import client_of


@pytest.mark.parametrize("page", ["score/", "record.json"])
def test_a_costly_page_is_limited_by_account_and_for_strangers_by_address(table, anna, boris, page):
    def status(user, address="127.0.0.1"):
        return client_of(user).get(f"/tables/{table.pk}/{page}", REMOTE_ADDR=address).status_code

    for _ in range(119):
        COSTLY_PAGES.spend(anna.pk, "")
    for _ in range(599):
        COSTLY_PAGES.spend(None, "127.0.0.1")

    assert [status(None), status(None), status(None, "192.0.2.1")] == [200, 429, 200]
    assert [status(anna), status(anna), status(boris)] == [200, 429, 200]


def test_a_form_over_three_megabytes_is_refused_in_words(client, db):
    reply = client.post("/records/", {"file": SimpleUploadedFile("game.json", b" " * MAX_BODY_BYTES)})

    assert reply.status_code == 413
    assert "no more than 3 MB" in reply.text
