from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.forms import saving
from tests.browser.table import TO_DECLARE, TablePage

WIDTH = "card => card.getBoundingClientRect().width"


def test_a_choice_shows_at_once_and_is_there_after_a_reload(visitor, shared_portal):
    page = visitor(**PHONE)
    table = TablePage.in_position(page, shared_portal, TO_DECLARE)
    diamond = table.card("JD").locator(".card")
    assert table.hand == ["TS", "JD", "JC", "QH", "KH", "TH", "AH"]
    width = diamond.evaluate(WIDTH)

    page.get_by_role("button", name="Menu").click()
    page.get_by_text("Cards and cloth").click()
    for label in ("Ace to nine", "Larger cards", "Four-colour deck"):
        with saving(page):
            page.get_by_label(label).check()

    for _look in range(2):
        assert table.hand == ["TS", "JD", "JC", "AH", "TH", "KH", "QH"]
        assert diamond.evaluate(WIDTH) > 1.2 * width
        expect(diamond).to_have_css("color", "rgb(23, 87, 194)")
        page.reload()


def test_a_choice_made_offline_is_saved_when_the_connection_is_back(visitor, shared_portal):
    page = visitor()
    page.goto(f"{shared_portal.url}/accounts/preferences/")
    page.context.set_offline(True)
    page.get_by_label("Blue").check()
    expect(page.get_by_text("That did not work")).to_be_visible()

    with saving(page):
        page.context.set_offline(False)

    page.reload()
    expect(page.get_by_label("Blue")).to_be_checked()


def test_what_the_browser_kept_in_version_1_is_handed_over(visitor, shared_portal):
    page = visitor()
    page.goto(f"{shared_portal.url}/healthz")
    page.evaluate("localStorage.setItem('thousand.tap-twice', true)")

    with saving(page):
        page.goto(f"{shared_portal.url}/accounts/preferences/")

    page.reload()
    expect(page.locator("html")).to_have_attribute("data-tap-twice", "true")
    assert page.evaluate("localStorage.length") == 0
