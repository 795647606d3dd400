"""Hurrying a game against computers. No pause ends by itself here, so every step is the player's doing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.table import TO_LEAD, TablePage
from tests.browser.wire import Wire
from tests.server import Portal

SURE = "AH TH KH QH AD TD KD/9H 9D 9S JS QS KS TC/JH JD JC QC KC 9C AC/QD AS TS"
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


@pytest.fixture(scope="module")
def still_portal(tmp_path_factory):
    with Portal.ready_made(tmp_path_factory.mktemp("still"), THOUSAND_PACE="1000") as portal:
        yield portal
    assert "Traceback" not in portal.output()


def tap_the_felt(table):
    seq = table.seq
    table.page.touchscreen.tap(180, 220)
    table.wait_until(seq + 1)


def tap_card(table, card):
    table.card(card).tap(position={"x": 12, "y": 30})


def test_a_card_moves_at_once_and_taps_skip_pauses_and_pick_a_premove(still_portal, visitor):
    table = TablePage.in_position(visitor(**PHONE), still_portal, TO_LEAD)
    page, wire = table.page, Wire(table.page)
    ahead = page.locator('#ahead [data-card="AS"]')

    wire.hold()
    tap_card(table, "AS")
    expect(ahead).to_be_visible()
    wire.wait_for(lambda: wire.held)
    wire.held[0] = wire.held[0].replace("play AS", "play AC")
    wire.release()
    expect(ahead).to_have_count(0)
    expect(table.card("AS")).to_have_css("opacity", "1")

    table.move("play AS")
    assert table.legal == []
    tap_card(table, "AH")
    expect(page.locator("#middle [data-card]")).to_have_count(2)
    expect(table.card("AH")).to_have_attribute("aria-pressed", "true")
    tap_card(table, "AH")
    expect(table.card("AH")).not_to_have_attribute("aria-pressed", "true")
    tap_card(table, "TS")
    expect(page.locator("#taken [data-card]")).to_have_count(3)
    page.get_by_role("button", name="Last trick").tap()
    expect(page.locator("#last-trick li")).to_have_text([re.compile("takes it"), "Bot Fox", "Bot Wolf"])
    page.keyboard.press("Escape")

    page.evaluate(SET_HIDDEN, True)
    expect(page.locator("#tempo[data-held]")).to_be_attached()
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator("#tempo[data-held]")).to_have_count(0)

    tap_the_felt(table)
    expect(page.locator('#middle [data-card="TS"]')).to_be_visible()


def test_the_rest_are_mine_shows_the_cards_and_a_tap_then_deals(still_portal, visitor):
    moves = ["pass", "pass", "give AS TS", "contract 300", "play AH", "play 9H", "play JH"]
    table = TablePage.in_position(visitor(**PHONE), still_portal, moves, SURE)

    table.page.get_by_role("button", name="The rest are mine").tap()

    summary = table.page.locator("#summary")
    expect(summary.locator(".claim__cards .card")).to_have_count(7)
    expect(summary).to_contain_text("+300")
    table.page.wait_for_function("() => !document.getElementById('summary').getAnimations().length")
    table.settle()
    summary.get_by_role("heading").tap()
    table.expect_hand(7)
