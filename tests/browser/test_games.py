"""Whole journeys through the table page, on random deals."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser import staging
from tests.browser.conftest import PHONE
from tests.browser.table import TablePage, sign_up
from tests.cluster import inside
from tests.extent import extent


@pytest.mark.long
def test_three_browsers_register_and_play_at_one_table(shared_portal, visitor):
    names = ["Anna", "Борис", "Vera"]
    pages = [visitor(), visitor(**PHONE), visitor()]
    for page, name in zip(pages, names, strict=True):
        sign_up(page, shared_portal.url, name)

    host = TablePage.with_friends(pages[0], shared_portal.url)
    link = host.page.input_value("#invitation")
    tables = [host, *(TablePage.open(page, link) for page in pages[1:])]
    tables[1].sit()
    expect(host.page.locator("#waiting")).to_contain_text("Waiting for 1 more player")
    tables[2].sit()

    for seat, table in enumerate(tables):
        table.expect_hand(7)
        expect(table.page.locator(".plate--south .plate__name")).to_have_text(names[seat])
        expect(table.page.locator(".plate--west .plate__name")).to_have_text(names[(seat + 1) % 3])
    assert len({card for table in tables for card in table.hand}) == 21

    # Two passes, the give, the contract and 21 cards: the last trick plays itself.
    for _move in range(25):
        [mover] = [table for table in tables if table.is_on_turn]
        assert [table for table in tables if "Your turn" in table.page.title()] == [mover]
        assert not any(table.legal for table in tables if table is not mover)
        expect(mover.plate("south").get_by_role("timer")).to_be_visible()
        mover.move_modestly()
        for table in tables:
            table.wait_until(mover.seq)

    for table in tables:
        expect(table.page.locator("#contract")).to_have_attribute("data-deal", "2")
    scores = [table.page.inner_text(".plate--south .plate__score").split()[-1] for table in tables]
    assert scores[0] in ("100", "\N{MINUS SIGN}100")
    for table in tables:
        table.page.click("#score")
        expect(table.page.locator(".sheet__score")).to_have_text(scores)


def test_a_guest_plays_a_whole_game_on_a_phone_and_asks_for_a_rematch(shared_portal, visitor):
    table = TablePage.against_computers(visitor(**PHONE), shared_portal.url)
    requests = []
    table.page.on("request", lambda request: "/static/" not in request.url and requests.append(request.url))

    turns = count()
    while table.wait_for_turn():
        if next(turns) == extent(usual=20, full=None):
            inside(shared_portal, staging.skip_to_the_last_deal, table_id=table.id)
            table.page.reload()
            requests.remove(table.page.url)
        assert table.out_of_sight() == []
        table.move_modestly()

    expect(table.result.locator(".placings li")).to_have_count(3)
    assert table.out_of_sight() == []
    assert requests == []

    finished = table.id
    with table.page.expect_navigation():
        table.page.click("#rematch")
    assert table.id != finished
    assert table.wait_for_turn()


def test_a_guest_keeps_their_game_on_registering(shared_portal, visitor):
    table = TablePage.against_computers(visitor(), shared_portal.url)
    table.wait_for_turn()
    before = table.id, table.seq, table.hand

    sign_up(table.page, shared_portal.url, "Gleb")
    table.page.goto(shared_portal.url)
    table.page.get_by_role("link", name="Resume").click()

    table = TablePage(table.page)
    assert (table.id, table.seq, table.hand) == before
    expect(table.plate("south")).to_contain_text("Gleb")
    table.move_modestly()
