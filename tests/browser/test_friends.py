"""Three friends on three phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.table import TablePage

GO_TO_THE_MESSENGER = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


def join(page, link, nickname):
    table = TablePage.open(page, link)
    page.fill("#sit-nickname", nickname)
    table.sit()
    return table


@pytest.mark.long
def test_from_a_link_over_a_pause_and_a_restart_to_a_rematch(portal, visitor):
    anna = TablePage.with_friends(visitor(**PHONE), portal.url)
    anna.page.fill("#first-nickname", "Anna")
    with anna.page.expect_navigation():
        anna.page.click("#waiting .nickname button")
    link = anna.page.input_value("#invitation")
    anna.page.evaluate(GO_TO_THE_MESSENGER, True)

    boris, vera = join(visitor(**PHONE), link, "Boris"), join(visitor(**PHONE), link, "Вера")
    friends = anna, boris, vera
    expect(vera.page.locator(".awaited li")).to_have_text(["Anna (guest) is being called Free the seat"])
    assert vera.hand == []

    anna.page.evaluate(GO_TO_THE_MESSENGER, False)
    for table in friends:
        table.expect_hand(7)
    hands = [table.hand for table in friends]

    boris.page.click("[data-opens=menu]")
    boris.page.click("#pause")
    expect(anna.page.locator("#paused")).to_be_visible()
    portal.kill()
    portal.start()
    for table in friends:
        table.page.click("#resume")
    expect(anna.page.locator("#paused")).to_have_count(0)
    assert [table.hand for table in friends] == hands
    boris.move("pass")

    anna.finish(portal)
    anna.page.reload()
    boris.page.goto(portal.url)
    with anna.page.expect_navigation():
        anna.page.click("#rematch")
    for table in (boris, vera):
        with table.page.expect_navigation():
            table.page.click("[id^=accept-]")
    for table in friends:
        table.expect_hand(7)
    assert anna.id == boris.id == vera.id != link.split("/")[-2]
