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
