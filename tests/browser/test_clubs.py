import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.forms import send_form
from tests.browser.table import TablePage, register
from tests.browser.test_scorepad import tap

SPILLS = """() => [...document.querySelectorAll(".site-header :is(a, button)")].filter((each) => {
  const room = (each.closest(".site-header__tools") ?? document.body).getBoundingClientRect();
  const { right, width } = each.getBoundingClientRect();
  return width && (right > room.right + 1 || each.scrollWidth > each.clientWidth);
}).map((each) => each.textContent)"""


@pytest.mark.long
def test_from_a_new_club_through_a_table_and_a_scorepad_to_the_podium(shared_portal, visitor):
    owner, friend = visitor(**PHONE), visitor(**PHONE)
    register(owner, shared_portal.url, "Founder")
    owner.goto(f"{shared_portal.url}/clubs/")
    owner.get_by_label("The club’s name").fill("Friday Aces")
    owner.click("#found")
    friend.goto(owner.input_value("#invitation"))
    friend.fill("#nickname", "Uncle")
    friend.click("#join")
    expect(owner.locator("#here")).to_have_text("Here now: Uncle (guest)")

    owner.click("#start-game")
    table = TablePage(owner)
    expect(friend.locator("#notifications")).to_contain_text("Friday Aces: Founder is starting a game.")
    friend.click(f"#join-{table.id}")
    expect(owner.locator(".plate__name", has_text="Uncle")).to_have_count(1)
    owner.click("#fill-easy")
    table.expect_hand(7)
    table.finish(shared_portal)
    for page in (owner, friend):
        page.click("#to-club")
    points = friend.locator("#standings td b")
    expect(points).to_have_text(["3", "1"])

    owner.click("#new-scorepad")
    for number, name in enumerate(["Uncle", "Grandma", "founder"], 1):
        owner.get_by_label(f"Player {number}").fill(name)
    owner.click("#begin")
    tap(owner, "[name=declarer][value='0']", "1", "5", "0", "#entry-save")
    owner.click("#stop")
    expect(points).to_have_text(["6", "4"])
    expect(friend.locator("#notifications")).to_contain_text("a scorepad has a result for you")

    for control in ("#to-club", "#settings", "#end-season", "#confirm-yes"):
        owner.click(control)
    for page in (owner, friend):
        expect(page.locator("#podium li")).to_have_text(["1 Uncle (guest) 6 points", "2 Founder 4 points"])
    expect(friend.locator("#season")).to_have_text("Season 2")


def test_the_header_fits_a_guests_small_phone_in_russian(shared_portal, visitor):
    page, home = visitor(locale="ru", **PHONE), shared_portal.url
    send_form(page, f"{home}/lobby/", f"{home}/lobby/call-me/")
    page.goto(f"{home}/clubs/")
    expect(page.locator(".site-nav a").last).to_have_text("Помощь")

    for width in (320, 360, 375, 393, 412):
        page.set_viewport_size({"width": width, "height": 640})
        assert page.evaluate(SPILLS) == [], width
