from dataclasses import replace

import pytest
from django.contrib.sessions.models import Session

from accounts import admission
from accounts.models import User
from accounts.terms import FOR_GOOD
from core.limits import Limit
from core.realtime import throttle
from tests.games.tables.tables import fresh

LOBBY = "/ws/?lobby"


def lower(monkeypatch, module, name, **figures):
    monkeypatch.setattr(module, name, replace(getattr(module, name), **figures))


@pytest.mark.parametrize("path", ["/accounts/logout/", "/admin/logout/"])
def test_logging_out_closes_that_sessions_sockets_and_no_others(connect, table, boris, path):
    User.objects.update(is_staff=True)
    here, elsewhere = connect(table, boris), connect(table, boris)

    here.browser.post(path)

    assert "You have logged out" in here.farewell()
    here.send({"move": "bid 105", "seq": 1})
    assert "Boris passes." in elsewhere.ask({"move": "pass", "seq": 1})


@pytest.mark.parametrize(
    "change",
    [
        lambda: Session.objects.all().delete(),
        lambda: User.objects.update(is_active=False),
        lambda: User.objects.update(password="new"),
        lambda: User.objects.update(banned_until=FOR_GOOD),
    ],
)
def test_a_silent_socket_is_closed_even_if_no_alert_reaches_it(connect, anna, change, monkeypatch):
    monkeypatch.setattr(admission, "INSPECTION_SECONDS", 0.02)
    socket, strangers = connect(LOBBY, anna), connect(LOBBY)

    change()

    assert "Reload the page" in socket.farewell()
    assert "farewell" not in strangers.news()


def test_sockets_are_counted_by_account_and_for_strangers_by_address(connect, anna, boris, monkeypatch):
    lower(monkeypatch, admission, "SOCKETS_OF_ACCOUNT", count=1)
    lower(monkeypatch, admission, "SOCKETS_OF_ADDRESS", count=1)

    for user in [anna, boris, None]:
        assert not connect("/ws/?table=aaaaaaaaaaaa", user).is_open
        first = connect(LOBBY, user)
        assert "Too many pages of the portal are open." in connect(LOBBY, user).farewell()
        first.close()
        assert "farewell" not in connect(LOBBY, user).news()


def test_messages_are_counted_across_an_accounts_sockets(connect, table, anna, boris, monkeypatch):
    lower(monkeypatch, throttle, "MESSAGES", by_account=2)
    tabs = [connect(table, anna) for _ in range(3)]
    for tab in tabs[:2]:
        assert "It is not your turn." in tab.ask({"move": "pass", "seq": 1})

    tabs[2].send("nonsense")

    assert "Too many messages have come from you." in tabs[2].farewell()
    assert "could not read" in connect(table, boris).ask("nonsense")


def test_an_accepted_move_and_a_heartbeat_count_against_nothing(connect, table, boris, monkeypatch):
    socket, spent = connect(table, boris), []
    monkeypatch.setattr(Limit, "spend", lambda limit, key: spent.append(limit))

    socket.ask({"move": "pass", "seq": 1})

    assert (fresh(table).seq, spent) == (2, [])
