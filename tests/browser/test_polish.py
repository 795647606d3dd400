"""Tysiąc on a phone, from the form to the result."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import staging
from tests.browser.conftest import PHONE
from tests.browser.table import TablePage
from tests.cluster import inside
from tests.extent import extent, one_in

FOR_TWO = "AS TS KS QS JS 9S AC TC KC QC/AH TH KH QH JH 9H AD TD KD QD/JC 9C JD 9D"


def polish_table(visitor, portal, size):
    page = visitor(**PHONE, locale="pl-PL")
    page.goto(f"{portal.url}/lobby/new/?with=computers")
    page.locator(f"[name=size][value='{size}']").dispatch_event("click")
    page.click("#create")
    return TablePage(page)


@pytest.mark.parametrize("size", one_in(2, [2, 3]))
def test_a_game_is_played_to_its_end(shared_portal, visitor, size):
    table = polish_table(visitor, shared_portal, size)
    table.wait_for_turn()
    inside(shared_portal, staging.skip_until, table_id=table.id, score=extent(usual=920, full=0))
    table.page.reload()
    saw_a_lock = False

    while table.wait_for_turn():
        assert table.out_of_sight() == []
        assert all(move.endswith("0") for move in table.legal if move.startswith(("bid", "contract")))
        saw_a_lock |= table.page.get_by_role("img", name="Blokada").count() > 0
        table.move_modestly()

    assert saw_a_lock
    expect(table.result.locator(".placings li")).to_have_count(size)
    expect(table.result).to_contain_text(re.compile("dochodzi do 1000|spada do"))
    table.page.click("#score")
    expect(table.page.locator("#sheet")).to_contain_text("Blokada")
    expect(table.page.locator("#sheet")).not_to_contain_text(re.compile("Kreska \\d|przy beczce"))


def test_two_cards_are_laid_aside_or_a_bomb_is_thrown(shared_portal, visitor):
    table = polish_table(visitor, shared_portal, 2)
    table.wait_for_turn()
    table.set_position(shared_portal, ["pass", "take 1"], FOR_TWO)
    table.give("9C", "JC")
    expect(table.plate("south")).to_contain_text("odłożone: 2")
    assert "concede" not in table.legal

    table.set_position(shared_portal, ["pass", "take 1"], FOR_TWO)
    table.page.get_by_role("button", name="Bomba").click()
    expect(table.question).to_contain_text("nikt nie punktuje")
    table.page.click("#confirm-yes")
    expect(table.plate("south").get_by_role("img", name="Darmowa bomba zużyta")).to_be_visible()
