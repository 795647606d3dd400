"""What a phone brings to the game: its share sheet, its sleep, its dark colours and its small screen."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.table import TO_GIVE, TO_LEAD, TO_NAME_CONTRACT, TablePage

SMALLEST = PHONE | {"viewport": {"width": 320, "height": 553}}
DEVICE = """
  window.shared = [];
  navigator.share = async ({ url }) => shared.push(url);
  window.locks = 0;
  navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
"""
# Between the darkest and the lightest twentieth of a picture's middle.
CONTRAST = """async (picture) => {
  const bytes = Uint8Array.from(atob(picture), (each) => each.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const { data } = canvas.getImageData(4, 4, image.width - 8, image.height - 8);
  const light = (at) => [0.21, 0.72, 0.07].reduce((sum, k, i) => sum + k * (data[at + i] / 255) ** 2.2, 0);
  const all = Array.from({ length: data.length / 4 }, (_, index) => light(4 * index)).sort((a, b) => a - b);
  return (all.at(-all.length / 20) + 0.05) / (all.at(all.length / 20) + 0.05);
}"""


@pytest.fixture
def phone(visitor):
    page = visitor(**PHONE)
    page.add_init_script(DEVICE)
    return page


def test_a_newcomer_sees_how_to_play_and_to_learn_without_scrolling(visitor, shared_portal):
    page = visitor(locale="ru", **SMALLEST)
    page.goto(shared_portal.url)

    for way in ("#play-now", "#short-game", "#learn"):
        expect(page.locator(way)).to_be_in_viewport(ratio=1)

    page.goto(f"{shared_portal.url}/learn/?trail=next,bid 105,next,next,bid 115,next,next,give 9D JD")
    expect(page.locator(".button--advised")).to_have_text("150")
    expect(page.locator(".button--advised")).to_be_in_viewport(ratio=0.9)


def test_the_screen_is_awake_until_the_end_and_the_replay_is_shared_by_the_sheet(phone, shared_portal):
    table = TablePage.in_position(phone, shared_portal, TO_LEAD)
    assert phone.evaluate("locks") == 1

    phone.request.post(
        f"{phone.url}leave/",
        form={"csrfmiddlewaretoken": phone.input_value("#table-form [name=csrfmiddlewaretoken]")},
    )
    expect(table.result).to_be_visible()
    phone.wait_for_function("() => locks === 0")

    table = TablePage.in_position(phone, shared_portal, TO_LEAD)
    table.finish(shared_portal)
    phone.goto(f"{phone.url}replay/?deal=2&move=5&seat=0&hands=open")
    phone.tap("#score")
    phone.get_by_role("button", name="Share").tap()
    assert phone.evaluate("shared") == [phone.url]


def test_under_forced_dark_colours_bids_and_small_cards_stay_legible(visitor, shared_portal):
    page = visitor(painted=True, reduced_motion="reduce", **SMALLEST)
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    TablePage.in_position(page, shared_portal, TO_NAME_CONTRACT).settle()
    page.wait_for_function("() => document.querySelector('#middle use').getBBox().width")

    for part in (".choices__row .button--gold", "#middle [data-card=JC]"):
        picture = base64.b64encode(page.locator(part).screenshot()).decode()
        assert page.evaluate(CONTRAST, picture) > 4.5, part


def test_after_a_dialog_or_the_chat_the_focus_is_on_the_first_legal_move(visitor, shared_portal):
    table = TablePage.in_position(page := visitor(), shared_portal, TO_LEAD)

    for opener in ("[data-opens=menu]", "#score", "#open-chat"):
        page.click(opener)
        page.keyboard.press("Escape")
        expect(table.card(table.hand[0])).to_be_focused()
    expect(page.locator("#chat")).to_be_hidden()


@pytest.mark.long
def test_a_deal_is_reviewed_and_tried_again_and_the_game_waits(visitor, shared_portal):
    table = TablePage.in_position(
        page := visitor(**PHONE), shared_portal, [*TO_GIVE, "give 9C 9D", "concede"]
    )
    table.wait_for_turn()
    before = table.state

    page.tap("#score")
    page.locator("#sheet").get_by_role("link", name="Review").tap()
    expect(page.locator("#hands [data-card]")).to_have_count(24)
    expect(page.locator("#findings .mistakes")).to_contain_text("Concede")
    page.tap("#retry")
    page.tap("[value=pass]")
    while page.wait_for_selector("#hand [name=move]:enabled, #summary").get_attribute("id") != "summary":
        page.evaluate("document.querySelector('#hand [name=move]:enabled')?.click()")
    expect(page.locator("#comparison")).to_contain_text("You scored −100 in the game")

    page.tap("#back")
    assert TablePage(page).state == before
