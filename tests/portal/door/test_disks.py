"""A full disk, as players meet it. The errors are the drivers' own."""

import math
import sqlite3

import psycopg
import pytest
from django.db import connection
from django.db.backends.utils import CursorWrapper

from core import full_disk
from games.api.services import issue_token
from tests.games.tables.tables import fresh
from tests.sockets import text_of

pytestmark = pytest.mark.postgres

WORDS = "The portal’s disk is full"


def drivers_error():
    if connection.vendor == "postgresql":
        return psycopg.errors.DiskFull()
    tiny = sqlite3.connect(":memory:")
    tiny.execute("PRAGMA max_page_count=1")
    with pytest.raises(sqlite3.OperationalError) as refusal:
        tiny.execute("CREATE TABLE one_too_many (page)")
    return refusal.value


@pytest.fixture
def fill_disk(monkeypatch):
    """From the call on, every connection's writes fail, or those to one table."""
    monkeypatch.setattr(full_disk, "_refused_at", -math.inf)
    execute = CursorWrapper.execute

    def fill(table=""):
        def refuse(cursor, sql, params=None):
            if sql.startswith(("INSERT", "UPDATE")) and table in sql:
                with cursor.db.wrap_database_errors:
                    raise drivers_error()
            return execute(cursor, sql, params)

        monkeypatch.setattr(CursorWrapper, "execute", refuse)

    return fill


@pytest.mark.django_db
@pytest.mark.parametrize("table", ["accounts_user", "django_session"])
def test_a_page_says_so(client, fill_disk, table):
    client.raise_request_exception = False
    fill_disk(table)

    response = client.post("/accounts/signup/", {"username": "Anna", "password1": "two marriages 180"})

    assert (response.status_code, WORDS in response.text) == (503, True)


@pytest.mark.django_db
def test_pages_that_only_read_go_on(client, fill_disk):
    fill_disk()

    assert client.get("/leaderboard/").status_code == 200


def test_the_api_says_so(client, anna, fill_disk):
    headers = {"Authorization": f"Bearer {issue_token(user=anna, name='tests')}"}
    fill_disk()

    response = client.post(
        "/api/v1/tables", {"seats": ["me", "easy", "easy"]}, "application/json", headers=headers
    )

    assert (response.status_code, response.json()["code"]) == (503, "unavailable")
    assert WORDS in response.json()["message"]


def test_a_move_is_refused_in_words_and_can_be_made_later(connect, table, boris, fill_disk, monkeypatch):
    socket, move = connect(table, boris), {"seq": table.seq, "move": "pass"}
    fill_disk()

    assert WORDS in text_of(socket.ask(move))
    assert fresh(table).seq == table.seq

    monkeypatch.undo()
    socket.ask(move)
    assert fresh(table).seq == table.seq + 1
