"""Every route and socket, as every kind of visitor, against access.txt. A POST's query there is its body."""

import re
from copy import deepcopy
from itertools import cycle
from pathlib import Path

import pytest
from django.contrib import admin
from django.urls import URLResolver, get_resolver, resolve, reverse

from accounts.models import User
from accounts.terms import FOR_GOOD
from games.api.v1 import api
from portal.routing import CONSUMERS
from tests.extent import IS_FULL, extent, one_in
from tests.games.tables.live.test_secrecy import cards_in
from tests.games.tables.tables import client_of
from tests.safety import world as worlds
from tests.safety.database import contents, undone, writes
from tests.safety.world import ROLES

LINES = [line.split() for line in Path(__file__).with_name("access.txt").read_text().splitlines()]
ACCESS = {
    (method, path): cells for method, path, *cells in (line for line in LINES if line and line[0] != "#")
}
ROUTES = {request: cells for request, cells in ACCESS.items() if request[0] != "WS"}
SOCKETS = {request: cells for request, cells in ACCESS.items() if request[0] == "WS"}
# These show cards, but not of a deal in play.
WITH_OTHER_CARDS = re.compile(
    r"^/$|/rules/|/learn/|{over}|{upload}|openapi|/help/api/|{waiting}/seat|/preferences/|{alone}/|/puzzles/"
)
DOORS = {"/accounts/login/": "login", "/accounts/signup/": "signup", "/admin/login/": "login"}


@pytest.fixture
def world(db, monkeypatch):
    # /healthz would close the connection that holds the test's transaction.
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    return worlds.build()


def routes_under(resolver, prefix=""):
    for each in resolver.url_patterns:
        route = prefix + str(each.pattern).removeprefix("^" if prefix else "")
        yield from routes_under(each, route) if isinstance(each, URLResolver) else [(route, each)]


def visitor(world, role):
    """Logs in once. Every visit begins with the cookies of that login."""
    client = client_of(world.users[role])
    cookies = client.cookies

    def visit(method, address):
        path, _mark, body = address.format(**world.names).partition("?")
        client.cookies = deepcopy(cookies)
        if not path.startswith("/api/"):
            return client.generic(method, path, body, "application/x-www-form-urlencoded")
        headers = {"Authorization": f"Bearer {world.tokens[role]}"} if role in world.tokens else {}
        return client.generic(method, path, body, "application/json", headers=headers)

    return visit


def outcome(reply):
    return DOORS.get(reply.get("Location", "").partition("?")[0], str(reply.status_code))


def check_secrecy(world, role, address, text):
    own = set()
    for table in world.tables:
        hands, seat = table.game.deals[-1].hands, table.seat_of(getattr(world.users[role], "pk", None))
        assert table.secret not in text, (role, address)
        assert not any(str(hand) in text for hand in hands), (role, address)
        if seat and table.pk in address.format(**world.names):
            own |= set(map(str, hands[seat.index]))
    assert WITH_OTHER_CARDS.search(address) or cards_in(text) <= own, (role, address)


def expected_of(table, role):
    return {request: cells[ROLES.index(role) if cells[1:] else 0] for request, cells in table.items()}


def routes_tried_by(role):
    """The usual run gets each answer of a route once, with roles taking turns; all try the game in play."""
    tried = {}
    for number, (request, cell) in enumerate(expected_of(ROUTES, role).items()):
        alike = [each for each, its in zip(ROLES, cycle(ROUTES[request])) if its == cell]
        if IS_FULL or role == alike[number % len(alike)] or "{live}" in request[1]:
            tried[request] = cell
    return tried


def test_the_table_has_every_route_outside_the_admin_and_every_socket(world):
    paths = [(method, address.format(**world.names).partition("?")[0]) for method, address in ACCESS]

    routes = {route for route, _pattern in routes_under(get_resolver()) if not route.startswith("admin/")}
    assert {resolve(path).route for method, path in paths if method != "WS"} == routes
    for route, operations in api.get_openapi_schema()["paths"].items():
        pattern = re.sub(r"{\w+}", "[^/]+", route)
        assert {method.lower() for method, path in paths if re.fullmatch(pattern, path)} == set(operations)
    sockets = [path[1:] for method, path in paths if method == "WS"]
    assert {next(each for each in CONSUMERS if re.search(each, path)) for path in sockets} == set(CONSUMERS)


@pytest.mark.parametrize("role", ROLES)
def test_each_route_gives_what_the_table_says_under_the_policy_and_shows_no_hand(world, role):
    visit, before, found = visitor(world, role), contents(), {}
    expected = routes_tried_by(role)

    for method, address in expected:
        with undone():
            written, reply = writes(), visit(method, address)
            is_unchanged = (written and written == writes()) or contents() == before
            found[method, address] = outcome(reply) + ("" if is_unchanged else "+")
        assert "default-src 'self'" in reply["Content-Security-Policy"].split("; "), address
        check_secrecy(world, role, address, reply.text)

    assert found == expected


@pytest.mark.parametrize("role", one_in(2, ROLES))
def test_each_socket_does_what_the_table_says_and_shows_no_hand(connect, world, role):
    found = {}

    for method, address in SOCKETS:
        path, _mark, message = address.format(**world.names).rpartition("?")
        before, socket = contents(), connect(path, world.users[role])
        if socket.is_open:
            check_secrecy(world, role, address, socket.news() + socket.ask(message))
        found[method, address] = ("open" if socket.is_open else "shut") + (
            "" if contents() == before else "+"
        )

    assert found == expected_of(SOCKETS, role)


def test_a_ban_leaves_only_the_ways_out_and_what_needs_no_account(world):
    User.objects.update(banned_until=FOR_GOOD)
    visit, admitted = visitor(world, "player"), set()

    for method, address in ROUTES:
        with undone():
            if visit(method, address).status_code != 403:
                admitted.add(address.partition("?")[0])

    admitted -= {"/healthz", "/metrics"}  # they never look at the session
    assert admitted == {"/i18n/setlang/", "/accounts/logout/", "/accounts/export/", "/accounts/delete/"}


def admin_addresses(world):
    """Every named route of the admin, with an object that exists: for tables, the live one."""
    keys = {
        f"{model._meta.app_label}_{model._meta.model_name}": model.objects.values_list("pk", flat=True).last()
        for model in admin.site._registry
    } | {"tables_table": world.names["live"]}
    for route, pattern in routes_under(get_resolver()):
        if route.startswith("admin/") and pattern.name not in (None, "login"):
            key = keys.get(pattern.name.rpartition("_")[0], world.names["user"])
            parts = {
                name: "tables" if name == "app_label" else key for name in pattern.pattern.regex.groupindex
            }
            yield reverse(f"admin:{pattern.name}", kwargs=parts)


@pytest.mark.parametrize("role", extent(usual=["stranger", "moderator", "staff"], full=ROLES))
def test_the_admin_is_for_staff_and_shows_no_hand(world, role):
    filters = [f"/admin/tables/table/?{name}__contains=x" for name in ("snapshot", "secret", "log__text")]
    client = client_of(world.users[role])

    found = {address: client.get(address) for address in [*admin_addresses(world), *filters]}

    for address, reply in found.items():
        assert "default-src 'self'" in reply["Content-Security-Policy"].split("; "), address
        check_secrecy(world, "staff", address, reply.text)
    if role == "staff":
        assert found[f"/admin/tables/table/{world.names['live']}/change/"].status_code == 200
        assert {found[address].status_code for address in filters} == {400}
    else:
        assert outcome(found.pop("/admin/logout/")) == "302"
        assert set(map(outcome, found.values())) == {"login"}
