"""The daily and a puzzle, on a phone and with no account."""

import re
import time

import pytest
from playwright.sync_api import expect

from games.daily.models import Day
from tests.browser.conftest import PATIENCE_MS, PHONE
from tests.browser.table import OUT_OF_SIGHT, TablePage
from tests.cluster import inside
from tests.games.puzzles import puzzles

# The part of a card in a fan that its neighbour does not cover.
EDGE = {"x": 10, "y": 30}


def wait_for_par():
    """With no pauses, a test may finish before the hard player has."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while Day.objects.get().par is None and time.monotonic() < deadline:
        time.sleep(0.1)


def stock_up():
    puzzles.stocked(puzzles.LEAD, puzzles.GIVE)


@pytest.mark.long
def test_the_daily_is_played_once_and_its_result_is_shared(shared_portal, visitor):
    page = visitor(**PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.goto(shared_portal.url)
    page.locator("#daily .button").tap()
    page.tap("#play-daily")
    table = TablePage(page)
    while table.wait_for_turn():
        table.move_modestly()
    score = table.result.locator("h2").inner_text().removeprefix("Your score: ")
    inside(shared_portal, wait_for_par)

    page.tap("#to-event")

    expect(page.locator("#own-score")).to_have_text(score)
    expect(page.locator("#streak")).to_have_text("A streak of 1 day")
    expect(page.locator("#play-daily")).to_have_count(0)
    page.get_by_role("button", name="Copy").tap()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    shared = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(rf"Thousand, .*[🟩🟨🟥]{{3}} \S+ against par {page.url}", shared)
    page.tap("#replay")
    expect(page.locator("#board")).to_be_visible()


@pytest.mark.long
def test_puzzles_are_answered_explained_and_played_out(shared_portal, visitor):
    inside(shared_portal, stock_up)
    page = visitor(**PHONE)
    page.goto(shared_portal.url)
    page.locator("#puzzles .button").tap()
    expect(page.locator("#question")).to_contain_text("What do you lead?")
    page.wait_for_load_state()
    assert page.evaluate(OUT_OF_SIGHT) == []

    page.locator('#hand [data-card="KH"]').tap(position=EDGE)
    expect(page.locator("#verdict")).to_contain_text("Right!")
    expect(page.locator("#hand .held--advised")).to_have_attribute("data-card", "QH")
    assert page.evaluate(OUT_OF_SIGHT) == []

    page.tap("#play-out")
    page.locator('#hand [data-card="QH"]').tap(position=EDGE)
    expect(page.locator("#contract .facts__trump")).to_be_visible()
    page.get_by_role("link", name="Back to the puzzle").tap()
    page.tap("#next-puzzle")
    for card in ("AS", "AH"):
        page.locator(f'#hand [data-card="{card}"]').tap(position=EDGE)
    page.tap("#give")
    expect(page.locator("#verdict")).to_contain_text("With this whole suit gone")
    expect(page.locator("#rating-change")).to_contain_text("−")
