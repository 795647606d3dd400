"""What a player cannot do without, in the engines that tests/browser does not reach."""

import pytest

from tests.browser.proxy import Proxy
from tests.browser.table import OUT_OF_SIGHT
from tests.other_browsers import drivers
from tests.server import Portal

MODEST_MOVES = [
    "#give:enabled",
    ".hand--giving .held[aria-pressed=false]",
    "#hand [name=move]:enabled",
    ".choices__row [value=pass], .choices__row [value^=contract]",
    "#continue",
]


@pytest.fixture
def portal(tmp_path):
    with Portal.ready_made(tmp_path) as portal:
        yield portal
    assert "Traceback" not in portal.output()


@pytest.fixture(params=[drivers.firefox, drivers.webkit], ids=["firefox", "webkit"])
def other(request, tmp_path, monkeypatch):
    with request.param(tmp_path, monkeypatch) as browser:
        yield browser


def play_until_deal(browser, number):
    def has_come():
        if browser.read("Number(document.getElementById('contract').dataset.deal)") >= number:
            return True
        if browser.read("Boolean(document.querySelector('#turn[data-mine], #continue'))"):
            any(map(browser.try_to_press, MODEST_MOVES))
        return False

    browser.wait_until(has_come)


def say(browser, text):
    browser.press("#open-chat")
    browser.type("#say", text)
    browser.press("#chat-form button")
    browser.wait_until(lambda: text in browser.read("document.getElementById('chat-log').innerText"))
    browser.press("#chat [data-toggles]")
    assert not browser.has("#chat")


def test_a_guest_plays_chats_and_reconnects(portal, other):
    with Proxy(portal.port) as proxy:
        other.open(proxy.url)
        other.press("#short-game")
        other.wait_for("#hand [data-card]")
        assert not other.has("#chat")
        assert other.read(f"({OUT_OF_SIGHT})()") == []

        play_until_deal(other, 2)
        say(other, "Привет & good luck")

        proxy.go_silent()
        other.wait_for("#offline")
        proxy.recover()
        other.wait_until(lambda: not other.has("#offline"))
        play_until_deal(other, 3)
        say(other, "Back again")

        other.open(portal.url)
        assert not other.has("#account-menu")
        other.press("[data-toggles=account-menu]")
        assert other.has("#account-menu")
        other.press(".site-footer")
        assert not other.has("#account-menu")
