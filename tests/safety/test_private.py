"""A portal for members only, at every route and socket of access.txt."""

import pytest
from django.core.cache import cache

from accounts.admission import Ticket, lapsed
from accounts.site import change_site
from tests.safety.database import contents, undone
from tests.safety.test_access import ROUTES, SOCKETS, expected_of, outcome, visitor, world  # noqa: F401

WAYS_IN = {
    "/accounts/login/",
    "/accounts/inactive/",
    "/accounts/password/reset/",
    "/accounts/password/reset/done/",
    "/accounts/password/reset/key/done/",
    "/accounts/password/reset/key/1-wrong/",
    "/privacy/",
    "/manifest.webmanifest",
    "/service-worker.js",
    "/offline/",
    "/robots.txt",
    "/ws/",
    "/i18n/setlang/",
}
OWN_DATA = {"/accounts/export/", "/accounts/delete/"}


@pytest.fixture
def private(world):  # noqa: F811
    change_site(sign_up="closed")
    return world


@pytest.mark.parametrize("role", ["stranger", "guest"])
def test_others_get_the_ways_in_and_learn_of_no_player_or_table(private, role):
    visit, before, admitted = visitor(private, role), contents(), set()
    secrets = ["Opponent", "Third", "og:title", private.names["live"]]

    for method, address in ROUTES:
        with undone():
            reply, path = visit(method, address), address.partition("?")[0]
            if reply.status_code < 400 and outcome(reply) != "login":
                admitted.add(path)
            assert path in OWN_DATA | WAYS_IN or "unsubscribe" in path or contents() == before, address
        assert [each for each in secrets if each in reply.text and each not in address] == [], address

    by_a_members_secret = {each for each in admitted if "/unsubscribe/" in each or each.endswith(".ics")}
    assert admitted - by_a_members_secret == WAYS_IN | (OWN_DATA if role == "guest" else set())


def test_a_member_reads_all_as_before(private):
    visit = visitor(private, "player")
    expected = {key: cell for key, cell in expected_of(ROUTES, "player").items() if key[0] == "GET"}
    expected["GET", "/sitemap.xml"] = "404"

    assert {key: outcome(visit(*key)) for key in expected} == {k: v.rstrip("+") for k, v in expected.items()}


@pytest.mark.parametrize("role", ["stranger", "guest"])
def test_their_sockets_are_told_why_and_no_more(connect, private, role):
    for _method, address in SOCKETS:
        socket = connect(address.format(**private.names).rpartition("?")[0], private.users[role])
        assert not socket.is_open or 'id="farewell"' in socket.receive(), address

    assert "for its members" in connect(private.tables[0], private.users[role]).farewell()
    assert "Third" in connect(private.tables[0], private.users["player"]).news()


def test_a_socket_that_was_open_lapses_when_the_portal_closes(db):
    stranger = Ticket("127.0.0.1")
    assert lapsed([stranger]) == []

    change_site(sign_up="invitation")
    cache.clear()

    assert lapsed([stranger]) == [stranger]
