from playwright.sync_api import expect

from tests.browser.conftest import PHONE


def tap(page, *controls):
    for control in controls:
        page.locator(f"[data-digit='{control}']" if control.isdigit() else control).tap()


def test_a_deal_takes_eight_taps_and_one_made_offline_is_sent_once(shared_portal, visitor):
    page = visitor(**PHONE)
    page.goto(f"{shared_portal.url}/scorepad/")
    for number, name in enumerate(["Anna", "Boris", "Vera"], 1):
        page.get_by_label(f"Player {number}").fill(name)
    page.click("#begin")
    watcher = visitor()
    watcher.goto(page.input_value("#invitation"))
    scores = [each.locator(".pad__players b") for each in (page, watcher)]

    declarer, contract, hearts = (
        "[name=declarer][value='{}']".format,
        "[name=contract][value='{}']".format,
        "[data-marriage=marriage_hearts]",
    )
    tap(page, declarer(1), contract(125), "2", "4", "1", "7", hearts, "#entry-save")
    for each in scores:
        expect(each).to_have_text(["15", "125", "25"])

    page.context.set_offline(True)
    tap(page, declarer(0), "0", "1", "0", "#entry-save")
    tap(page, declarer(2), "9", "9", "3", "0", "#entry-save")
    expect(page.locator("#entry-waiting")).to_contain_text("2, 3")
    page.context.set_offline(False)
    page.reload()
    expect(page.locator("#entry-error")).to_contain_text("The cards come to 129")
    tap(page, "#cards-0", "2", "0", "#entry-save")
    expect(scores[1]).to_have_text(["135", "155", "\N{MINUS SIGN}65"])

    tap(page, "#correct-1", hearts, "#entry-save")
    expect(scores[1]).to_have_text(["135", "\N{MINUS SIGN}95", "35"])
    expect(watcher.locator(".sheet tbody")).to_have_count(3)


def test_no_waiting_deal_is_lost_to_a_second_tab_or_hidden_by_a_refusal(shared_portal, visitor):
    page = visitor(**PHONE)
    page.goto(f"{shared_portal.url}/scorepad/")
    for number, name in enumerate(["Anna", "Boris", "Vera"], 1):
        page.get_by_label(f"Player {number}").fill(name)
    page.click("#begin")
    expect(page.locator("#entry")).to_be_visible()
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#entry")).to_be_visible()
    declarer, scores = "[name=declarer][value='{}']".format, page.locator(".pad__players b")

    page.context.set_offline(True)
    tap(other, declarer(0), "1", "0", "1", "0", "#entry-save")
    expect(page.locator("#entry-waiting-deals")).to_have_text("1")
    other.close()
    tap(page, declarer(1), "9", "9", "3", "0", "#entry-save")
    page.context.set_offline(False)
    expect(page.locator("#entry-error")).to_contain_text("The cards come to 129")
    expect(scores).to_have_text(["100", "10", "10"])

    tap(page, "#correct-1", "#cards-0", "#cards-1", "5", "#entry-save")
    expect(scores).to_have_text(["100", "5", "10"])
    expect(page.locator("#entry-error")).to_contain_text("The cards come to 129")

    page.context.clear_cookies()
    tap(page, "#entry-save")
    expect(page.locator("#entry-error")).to_contain_text("Sign in again")
