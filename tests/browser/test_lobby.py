import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.forms import saving
from tests.browser.table import TablePage


def lobby(page, portal):
    page.goto(f"{portal.url}/lobby/")
    return page


def create_table(page, portal, size):
    lobby(page, portal).click("#new-table")
    page.get_by_role("radio", name=str(size), exact=True).check()
    page.click("#create")
    return TablePage(page)


def test_the_list_follows_the_tables_without_a_reload(shared_portal, visitor):
    watcher, filtered = lobby(visitor(**PHONE), shared_portal), lobby(visitor(), shared_portal)
    with filtered.expect_navigation():
        filtered.get_by_label("Players").select_option("4")
    loads = []
    watcher.on("load", loads.append)

    pair = create_table(visitor(), shared_portal, 2)
    four = create_table(visitor(), shared_portal, 4)

    expect(watcher.locator(f"#table-{pair.id}")).to_contain_text("Open seat")
    expect(filtered.locator(f"#table-{four.id}")).to_be_visible()
    expect(filtered.locator(f"#table-{pair.id}")).to_have_count(0)

    watcher.focus(f"#join-{four.id}")
    lobby(filtered, shared_portal).click(f"#join-{pair.id}")
    TablePage(filtered).expect_hand(10)
    expect(watcher.locator(f"#watch-{pair.id}")).to_be_visible()
    expect(watcher.locator(f"#join-{four.id}")).to_be_focused()

    row = watcher.locator(f"#table-{four.id}")
    four.page.click("#get-up")
    expect(row).to_have_count(0)
    assert loads == []
    assert watcher.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.long
def test_quick_match_seats_three_people_and_offers_computers_to_one_alone(shared_portal, visitor):
    alone, pages = visitor(), [visitor() for _ in range(3)]
    lobby(alone, shared_portal).get_by_role("link", name="House").click()

    # A tab in the background runs hardly any timers.
    pages[0].add_init_script("setInterval = () => {}")
    for page in pages:
        lobby(page, shared_portal).get_by_role("link", name="Exact").click()

    tables = [TablePage(page) for page in pages]
    assert len({table.id for table in tables}) == 1
    assert len({card for table in tables for card in table.hand}) == 21
    pages[0].go_back()
    expect(pages[0].locator("#new-table")).to_be_visible()
    alone.get_by_role("button", name="Easy").click()
    expect(TablePage(alone).plate("west")).to_contain_text("Bot")


def test_chat_shows_text_as_text_and_can_be_muted(shared_portal, visitor):
    speaker = create_table(visitor(), shared_portal, 2).page
    listener = TablePage.open(visitor(**PHONE), speaker.url)
    listener.sit()
    listener = listener.page
    lines = listener.locator("#chat-log li")

    speaker.click("#open-chat")
    speaker.fill("#say", "<b>Привет</b> & good luck")
    speaker.press("#say", "Enter")
    listener.click("#open-chat")
    expect(lines.locator("bdi")).to_have_text(["<b>Привет</b> & good luck"])
    expect(speaker.locator("#say")).to_have_value("")

    with saving(listener):
        listener.get_by_label("Mute").check()
    speaker.get_by_role("button", name="Oops!").click()
    expect(lines).to_have_count(2)
    expect(lines.last).to_be_hidden()
    assert listener.locator(".bubble", has_text="Oops!").count() == 0

    listener.reload()
    listener.click("#open-chat")
    expect(lines).to_have_count(2)
    expect(lines.last).to_be_hidden()
    listener.get_by_label("Mute").uncheck()
    expect(lines.last).to_be_visible()


def test_the_form_shows_what_the_seats_call_for_and_play_now_remembers_it(shared_portal, visitor):
    page = visitor(**PHONE)
    page.goto(shared_portal.url)
    page.click("#change-computers")
    expect(page.get_by_label("Clock")).to_be_hidden()

    page.get_by_role("radio", name="4", exact=True).check()
    page.get_by_label("Seat 4").select_option("open")
    expect(page.get_by_label("Clock")).to_be_visible()
    page.get_by_label("Seat 4").select_option("easy")
    page.get_by_role("radio", name="8 deals").check()
    page.click("#create")
    TablePage(page)

    page.goto(shared_portal.url)
    expect(page.locator("#setup-computers")).to_have_text(
        "Classic · 4 players · bots: easy, medium · 8 deals"
    )
