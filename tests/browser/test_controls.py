"""The table page's controls, in known positions."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.forms import saving
from tests.browser.table import TO_DECLARE, TO_GIVE, TO_LEAD, TO_NAME_CONTRACT, TablePage

SCREENS = [(360, 560), (360, 640), (390, 844), (667, 340), (768, 1024), (1280, 720), (1920, 1080)]


@pytest.fixture
def table_at(shared_portal, visitor):
    def open_table(moves, **options):
        return TablePage.in_position(visitor(**options), shared_portal, moves)

    return open_table


def test_the_give_can_be_changed_until_it_is_confirmed(table_at):
    table = table_at(TO_GIVE, **PHONE)
    give, seq = table.page.locator("#give"), table.seq
    to_fox, to_wolf = (table.page.locator(".gift", has_text=name) for name in ("Bot Fox", "Bot Wolf"))

    table.card("AS").tap()
    expect(give).to_be_disabled()
    table.card("AH").tap()
    expect(to_fox.get_by_role("img")).to_have_accessible_name("ace of spades", ignore_case=True)
    expect(to_wolf.get_by_role("img")).to_have_accessible_name("ace of hearts", ignore_case=True)

    table.card("AS").tap()
    to_wolf.tap()
    expect(give).to_be_disabled()
    assert table.seq == seq

    table.give("9D", "9C")
    assert sorted(table.hand) == ["AH", "AS", "JC", "JD", "KH", "QH", "TH", "TS"]
    expect(give).to_have_count(0)


def test_conceding_asks_first(table_at):
    table = table_at(TO_GIVE)
    table.button("concede").click()
    table.question.get_by_role("button", name="Cancel").click()
    table.give("9C", "9D")

    table.button("concede").click()
    table.question.get_by_role("button", name="Concede").click()
    expect(table.plate("south")).to_contain_text("\N{MINUS SIGN}100")


def test_leaving_asks_first(table_at):
    table = table_at(TO_LEAD)
    link = table.page.url
    table.page.get_by_role("button", name="Menu").click()
    table.page.click("#leave")
    table.question.get_by_role("button", name="Cancel").click()
    table.page.keyboard.press("Escape")
    table.move("play AS")

    table.page.get_by_role("button", name="Menu").click()
    table.page.click("#leave")
    table.question.get_by_role("button", name="Leave the game").click()
    expect(table.page.locator("#play-now")).to_be_visible()
    expect(TablePage.open(table.page, link).result).to_contain_text("called off")


def test_a_stale_move_is_refused_in_words(table_at):
    table = table_at(TO_NAME_CONTRACT)
    # After a move the socket has caught up, and no push will undo the change.
    table.move("contract 150")
    table.page.locator("#turn").evaluate("turn => turn.value -= 1")
    table.card("AS").click()
    expect(table.page.locator("#notice")).to_contain_text("already moved on")
    assert "AS" in table.hand


def test_a_lead_that_declares_a_marriage_says_so(table_at):
    table = table_at(TO_DECLARE)
    marked = table.page.locator("#hand").get_by_role("button", name="declares a marriage")
    expect(marked).to_have_count(2)
    expect(table.card("QH")).to_contain_text("+100")

    table.move("play QH")
    expect(table.plate("south").get_by_title("Marriage")).to_contain_text("100")
    expect(table.page.locator("#contract").get_by_role("img")).to_have_accessible_name(
        "hearts", ignore_case=True
    )


def test_a_deal_is_played_by_keyboard_alone(table_at):
    table = table_at(TO_GIVE)
    keyboard = table.page.keyboard

    def choose(target):
        for _press in range(60):
            if target.evaluate("target => target === document.activeElement"):
                break
            keyboard.press("ArrowRight")
        expect(target).to_be_focused()
        table.settle()
        keyboard.press("Enter")

    for target in (table.card("9C"), table.card("9D"), table.page.locator("#give")):
        choose(target)
    table.page.wait_for_selector(".amounts")
    choose(table.button("contract 100"))
    table.page.wait_for_selector(".hand--playing")

    while table.wait_for_turn() and table.page.get_attribute("#contract", "data-deal") == "1":
        expect(table.page.locator("#hand button:enabled:focus")).to_have_count(1)
        expect(table.page.locator("[aria-live] #narration")).to_contain_text("Your turn.")
        seq = table.seq
        table.settle()
        keyboard.press("Enter")
        table.wait_until(seq + 1)
    expect(table.page.locator("#contract dd").first).to_have_text("2")


def test_a_card_may_be_made_to_wait_for_a_second_tap(table_at):
    table = table_at(TO_LEAD, **PHONE)
    table.page.get_by_role("button", name="Menu").tap()
    table.page.get_by_text("Cards and cloth").click()
    with saving(table.page):
        table.page.get_by_label("Tap a card twice").check()
    table.page.reload()

    table.card("JC").tap()
    table.card("AS").tap()
    table.move("play AS")
    table.wait_for_turn()
    assert sorted(table.hand) == ["AH", "JC", "JD", "KH", "QH", "TH", "TS"]


@pytest.mark.parametrize("moves", [TO_GIVE, TO_NAME_CONTRACT], ids=["ten cards", "41 contracts"])
def test_every_move_can_be_clicked_on_every_screen(table_at, moves):
    table = table_at(moves, locale="ru")
    out_of_reach = """(buttons) => buttons.filter((button) => {
      button.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = button.getBoundingClientRect();
      const isTooSmall = button.matches(".amounts *") && Math.min(width, height) < 44;
      return isTooSmall || !button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }).map((button) => button.value || button.id)"""
    buttons = table.page.locator("button[name=move]:enabled, #hand [data-card]")
    assert buttons.count() > 10
    for width, height in SCREENS:
        table.page.set_viewport_size({"width": width, "height": height})
        assert buttons.evaluate_all(out_of_reach) == [], (width, height)
        assert table.out_of_sight() == [], (width, height)


def test_the_russian_table(table_at):
    table = table_at(TO_LEAD, locale="ru", **PHONE)
    table.move("play AS")
    table.wait_for_turn()

    expect(table.page).to_have_title(re.compile("Ваш ход"))
    expect(table.page.locator("#contract")).to_contain_text("Козырь")
    expect(table.card("QH")).to_have_accessible_name(re.compile("дама черв", re.IGNORECASE))
    table.page.get_by_role("button", name="Счёт").tap()
    expect(table.page.locator("#scoresheet")).to_contain_text("Договорённости")
    without_the_commitment = re.sub("[0-9a-f]{64}", "", table.page.inner_text("body"))
    assert re.findall("[A-Za-z]+", without_the_commitment) == []
