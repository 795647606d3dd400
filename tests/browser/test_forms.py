from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.table import TablePage, sign_up

# In one go, so that the second tap comes before any answer can.
TAP_TWICE = """(button) => {
  let sent = 0;
  addEventListener("submit", () => sent++);
  button.click();
  button.click();
  return [sent, button.ariaBusy];
}"""


def tables_of(page, portal):
    page.goto(portal.url)
    return page.get_by_role("link", name="Resume")


def test_two_taps_open_one_table_and_a_tap_after_back_opens_another(shared_portal, visitor):
    page = visitor(**PHONE)
    page.goto(shared_portal.url)

    assert page.locator("#play-now").evaluate(TAP_TWICE) == [1, "true"]
    TablePage(page)
    page.go_back()
    page.click("#play-now")
    TablePage(page)

    expect(tables_of(page, shared_portal)).to_have_count(2)


def test_a_tab_left_open_across_a_login_asks_and_goes_on(shared_portal, visitor):
    page = visitor()
    page.goto(shared_portal.url)
    sign_up(page.context.new_page(), shared_portal.url, "Two Tabs")

    page.click("#play-now")
    page.get_by_role("button", name="Continue as Two Tabs").click()
    TablePage(page)

    expect(tables_of(page, shared_portal)).to_have_count(1)
