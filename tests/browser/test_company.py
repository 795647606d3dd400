"""What two people at one table see of each other."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser import staging
from tests.browser.conftest import PHONE
from tests.browser.forms import send_form
from tests.browser.table import TABLE_URL, TO_DECLARE, TO_LEAD, TablePage
from tests.browser.wire import Wire
from tests.cluster import inside


@pytest.fixture
def pair(shared_portal, visitor):
    """The host, who is to lead, and the friend on their left."""
    host, friend, home = visitor(**PHONE), visitor(), shared_portal.url
    path = send_form(host, home, home + reverse("lobby:with_friends"))
    table_id = TABLE_URL.search(path)[1]
    send_form(friend, home + path, home + reverse("tables:sit", args=[table_id]))
    send_form(host, home + path, home + reverse("tables:fill", args=[table_id]), level="easy")
    host, friend = (TablePage.open(page, home + path) for page in (host, friend))
    host.wait_until(1)
    host.set_position(shared_portal, TO_LEAD)
    friend.page.reload()
    return host, friend


def test_a_marriage_counts_and_shows_from_its_lead(shared_portal, pair):
    host, friend = pair
    host.set_position(shared_portal, TO_DECLARE).move("play QH")
    # The ace, nine and jack of the first trick, and the hearts.
    expect(host.page.locator("#actions")).to_contain_text("Your points in this deal: 113")
    expect(friend.page.locator("#middle")).to_contain_text("Marriage +100")


def test_a_computer_stands_in_until_the_player_is_back_and_a_pause_is_agreed(shared_portal, pair):
    host, friend = pair
    inside(shared_portal, staging.make_public, table_id=host.id)
    host.run_out_the_clock(shared_portal)
    host.expect_hand(7)
    expect(friend.plate("east")).to_contain_text("away")

    expect(host.page.locator("#actions")).to_contain_text(re.compile(r"Your seat is kept for [45]:\d\d"))
    host.page.get_by_role("button", name="I am back").click()
    expect(friend.plate("east")).not_to_contain_text("away")

    host.page.get_by_role("button", name="Menu").click()
    host.page.get_by_role("button", name="Ask for a pause").click()
    friend.page.get_by_role("button", name="Agree").click()
    expect(host.page.locator("#paused")).to_be_visible()


def test_the_game_goes_on_without_a_leaver(pair):
    host, friend = pair
    host.page.get_by_role("button", name="Menu").click()
    host.page.click("#leave")
    host.question.get_by_role("button", name="Leave the game").click()

    expect(friend.plate("east")).to_contain_text("has left")
    assert friend.wait_for_turn()
    friend.move_modestly()


def test_a_notice_shows_above_the_open_chat(shared_portal, visitor):
    page = TablePage.with_friends(visitor(locale="ru", **PHONE), shared_portal.url).page
    page.click("#open-chat")
    page.fill("#say", " ")
    page.press("#say", "Enter")

    expect(page.locator("#notice")).to_contain_text("напишите")
    notice = page.locator("#notice").bounding_box()
    assert 0 <= notice["y"] <= page.locator("#chat").bounding_box()["y"] - notice["height"]


@pytest.mark.long
def test_a_reconnection_leaves_a_player_away_and_reopening_the_page_does_not(shared_portal, pair):
    host, friend = pair
    wire = Wire(host.page)
    host.run_out_the_clock(shared_portal)
    expect(friend.plate("east")).to_contain_text("away")

    wire.cut()
    wire.mend()
    host.page.click("#open-chat")
    host.page.get_by_role("button", name="Oops!").click()
    expect(friend.page.locator("#chat-log li")).to_have_count(1)
    expect(friend.plate("east")).to_contain_text("away")

    host.page.reload()
    expect(friend.plate("east")).not_to_contain_text("away")


def test_no_dialog_hides_that_the_clock_is_running(pair):
    host, friend = pair
    for table, reminders in ((host, 1), (friend, 0)):
        for opener in ("#score", "[data-opens=menu]", "[data-opens=last-trick-dialog]", "#open-chat"):
            table.page.click(opener)
            shown = table.page.locator(".reminder:visible", has_text=re.compile(r"Your turn. Time left: \d"))
            expect(shown).to_have_count(reminders)
            table.page.keyboard.press("Escape")
