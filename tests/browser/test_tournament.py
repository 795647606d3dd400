import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PATIENCE_MS, PHONE
from tests.browser.table import TablePage, sign_up


def organise(page, portal, name):
    sign_up(page, portal.url, name)
    portal.manage("create_token", name, "--organiser")
    page.goto(f"{portal.url}/tournaments/")
    page.get_by_role("link", name="New tournament").click()


def play_together(tables):
    """Until the game ends, whoever is on turn moves."""
    moved_at = time.monotonic()
    while not all(table.result.count() for table in tables):
        assert time.monotonic() - moved_at < PATIENCE_MS / 1000
        for table in tables:
            if table.is_on_turn:
                table.move_modestly()
                moved_at = time.monotonic()


@pytest.mark.long
def test_an_organiser_creates_a_tournament_and_players_join_play_and_see_the_podium(portal, visitor):
    desk, anna, guest = visitor(), visitor(**PHONE), visitor()
    organise(desk, portal, "Olga")
    desk.get_by_label("Name", exact=True).fill("Club night")
    desk.get_by_label("Rounds", exact=True).fill("1")
    desk.get_by_label("A final table").check()
    desk.get_by_label("Deals in a round").fill("1")
    desk.get_by_role("button", name="Create the tournament").click()
    desk.get_by_role("link", name="Add computers").click()
    desk.get_by_role("button", name="Add", exact=True).click()

    sign_up(anna, portal.url, "Anna")
    for page in (anna, guest):
        page.goto(f"{portal.url}/tournaments/")
        page.get_by_role("link", name="Club night").click()
        page.get_by_role("button", name="Enter the tournament").click()
        expect(page.locator("#own")).to_contain_text("You are in.")
    anna.goto(f"{portal.url}/rules/")
    expect(desk.locator("#standings tbody tr")).to_have_count(3)

    desk.get_by_role("link", name="Announce").click()
    desk.get_by_role("textbox").fill("Tea is served")
    desk.get_by_role("button", name="Announce").click()
    expect(anna.locator("#tournament-banner")).to_contain_text("Tea is served")
    anna.get_by_role("button", name="Got it").click()
    desk.get_by_role("button", name="Start now").click()

    # The first call comes to pages that were already open, and the second to the finished table's.
    for name in ("Round 1", "Final"):
        for page in (anna, guest):
            expect(page.locator("#tournament-banner")).to_contain_text(f"{name}: you are at table 1")
            with page.expect_navigation():
                page.get_by_role("link", name="Go to your table").click()
        expect(anna.get_by_text("Tea is served")).to_be_hidden()
        play_together([TablePage(anna), TablePage(guest)])

    for page in (anna, guest):
        page.click("#to-event")
    for page in (anna, guest, desk):
        expect(page.locator("#podium li")).to_have_count(3)
    assert anna.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    anna.locator("#podium").get_by_role("link", name="Anna").click()
    expect(anna.locator("#trophies")).to_contain_text("Club night")


@pytest.mark.long
def test_what_is_pushed_has_local_times_keeps_the_focus_and_can_be_posted(shared_portal, visitor):
    desk = visitor(timezone_id="UTC")
    organise(desk, shared_portal, "Pushkin")
    desk.get_by_label("Name", exact=True).fill("Pushed")
    desk.get_by_role("button", name="Create the tournament").click()
    desk.get_by_role("button", name="Enter the tournament").click()
    expect(desk.locator("#own")).to_contain_text("You are in.")
    page, rules = desk.context.new_page(), desk.context.new_page()
    page.set_viewport_size(PHONE["viewport"])
    page.goto(desk.url)
    page.focus("#withdraw")
    rules.goto(f"{shared_portal.url}/rules/")

    desk.get_by_role("link", name="Edit").click()
    start = desk.evaluate("new Date(Date.now() + 20 * 60e3).toISOString().slice(0, 16)")
    desk.get_by_label("Start", exact=True).fill(start)
    desk.get_by_role("button", name="Save").click()

    expect(page.locator("#now h2")).to_contain_text(re.compile(r"\d\s[AP]M"))
    expect(page.locator("#withdraw")).to_be_focused()
    with rules.expect_navigation():
        rules.get_by_role("button", name="Check in").click()
    expect(page.locator("#now")).to_contain_text("Checked in: 1 of 1.")
    page.get_by_role("button", name="Delay by 5 minutes").click()
    expect(rules.get_by_role("timer")).to_contain_text(re.compile(r"2[345]:"))


@pytest.mark.long
def test_an_announcement_leaves_a_tables_top_bar_by_itself(shared_portal, visitor):
    page = visitor(**PHONE)
    organise(page, shared_portal, "Herald")
    page.get_by_label("Name", exact=True).fill("Tea time")
    page.get_by_role("button", name="Create the tournament").click()
    page.get_by_role("button", name="Enter the tournament").click()
    page.get_by_role("link", name="Announce").click()
    page.get_by_role("textbox").fill("Tea is served")
    page.get_by_role("button", name="Announce").click()
    page.clock.install()
    word = page.locator("[data-announcement]")

    page.goto(f"{shared_portal.url}/rules/")
    page.clock.run_for(13_000)
    expect(word).to_be_visible()

    TablePage.against_computers(page, shared_portal.url)
    expect(word).to_be_visible()
    page.clock.run_for(13_000)
    assert word.is_hidden()


@pytest.mark.long
def test_a_start_is_typed_in_the_organisers_zone_and_read_in_the_players(shared_portal, visitor):
    desk = visitor(timezone_id="Asia/Tokyo")
    organise(desk, shared_portal, "Naoko")
    desk.get_by_label("Name", exact=True).fill("Far apart")
    next_week = desk.evaluate("new Date(Date.now() + 7 * 86400e3).toISOString().slice(0, 10)")
    desk.get_by_label("Start", exact=True).fill(f"{next_week}T21:30")
    desk.get_by_role("button", name="Create the tournament").click()
    expect(desk.locator("#now h2")).to_contain_text(re.compile(r"9:30\sPM"))

    in_moscow = visitor(timezone_id="Europe/Moscow", locale="ru-RU")
    without_scripts = visitor(java_script_enabled=False)
    for page, shown in ((in_moscow, "15:30"), (without_scripts, "12:30 UTC")):
        page.goto(desk.url)
        expect(page.locator("#now h2")).to_contain_text(shown)
