"""One intention at the table is one action, however it is tapped and whatever the network does."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import TO_GIVE, TO_LEAD, TablePage
from tests.browser.wire import Wire


@pytest.fixture
def table(shared_portal, visitor):
    return TablePage.in_position(visitor(), shared_portal, TO_LEAD)


def moves(wire):
    return [message["move"] for message in wire.sent if "move" in message]


def stop_time(table):
    """Whatever appears from now on has only just appeared, until the test lets time go on."""
    table.page.clock.install()
    wire = Wire(table.page)
    table.settle()
    table.page.clock.pause_at(table.page.evaluate("Date.now()") / 1000 + 1)
    return wire


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_second_tap_on_the_card_that_wins_a_trick_leads_nothing(table):
    wire, seq = stop_time(table), table.seq
    spot = middle_of(table.card("AS"))

    table.page.mouse.click(*spot)
    table.wait_until(seq + 3)
    table.page.clock.run_for(300)
    table.page.mouse.click(*middle_of(table.card("TS")))
    table.page.clock.run_for(300)
    table.page.mouse.click(*middle_of(table.card("AH")))
    table.wait_until(seq + 4)

    assert moves(wire) == ["play AS", "play AH"]


def test_a_late_enter_does_not_press_the_button_that_took_the_focus(shared_portal, table):
    wire = stop_time(table.set_position(shared_portal, TO_GIVE))
    table.card("9C").click()
    table.card("9D").click()

    table.page.press("#give", "Enter")
    expect(table.button("contract 100")).to_be_focused()
    table.page.keyboard.press("Enter")
    table.page.clock.run_for(600)
    table.button("contract 150").click()

    expect(table.page.locator("#contract")).to_contain_text("150")
    assert moves(wire) == ["give 9C 9D", "contract 150"]


def test_while_a_card_is_on_its_way_no_other_is_marked_or_sent(table):
    wire, seq = Wire(table.page), table.seq
    table.settle()
    wire.hold()

    table.card("AS").click()
    table.card("AH").click()

    expect(table.page.locator(".held--picked")).to_have_attribute("data-card", "AS")
    wire.release()
    table.wait_until(seq + 1)
    assert moves(wire) == ["play AS"]


def test_offline_the_card_that_is_marked_is_the_one_played_and_no_socket_is_tried(table):
    wire, seq = Wire(table.page), table.seq
    wire.cut()

    table.card("AS").click()
    table.card("AH").click()
    expect(table.page.locator(".held--picked")).to_have_attribute("data-card", "AH")
    wire.wait_for(lambda: wire.probes > 1)
    assert wire.attempts == 1
    wire.mend()

    table.wait_until(seq + 1)
    assert moves(wire) == ["play AH"]


def test_enter_three_times_says_a_line_once_even_if_the_first_was_lost(table):
    wire, page = Wire(table.page), table.page
    page.click("#open-chat")
    page.fill("#say", "hello")
    wire.hold()
    page.press("#say", "Enter")
    wire.wait_for(lambda: wire.held)
    wire.cut()

    page.press("#say", "Enter")
    page.press("#say", "Enter")
    wire.mend()

    expect(page.locator("#say")).to_have_value("")
    expect(page.locator("#chat-log bdi")).to_have_text(["hello"])
    assert len({message["key"] for message in wire.sent}) == 1


def test_a_request_that_fails_says_so_and_can_be_tried_again(table):
    page = table.page
    for path in ("**/score/", "**/hint/"):
        page.route(path, lambda route: route.abort(), times=1)

    page.click("#ask-hint")
    page.locator("#hints").get_by_role("button", name="Try again").click()
    expect(page.locator("#hint")).to_contain_text("Hint:")
    page.click("#score")
    expect(page.locator("#sheet")).to_contain_text("That did not work.")
    page.locator("#sheet").get_by_role("button", name="Try again").click()
    expect(page.locator("#sheet")).to_contain_text("No deal has been scored yet.")


def test_an_open_scoresheet_follows_the_game(shared_portal, table):
    table.set_position(shared_portal, TO_GIVE)
    other_tab = TablePage.open(table.page.context.new_page(), table.page.url)
    table.page.click("#score")
    expect(table.page.locator("#sheet")).to_contain_text("No deal has been scored yet.")

    other_tab.button("concede").click()
    other_tab.question.get_by_role("button", name="Concede").click()

    expect(table.page.locator("#sheet")).to_contain_text("concedes 100")
