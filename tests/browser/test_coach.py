"""The replay, the review, hints, the guided deal and the check of the shuffles."""

import json
import re
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.table import OUT_OF_SIGHT, TO_GIVE, TO_LEAD, TablePage, register

# With the talon, seat 0 can take every trick and declare both red marriages.
LAYOUT = "AH TH KH QH AD TD KD/9H 9D 9S JS QS KS 9C/JH JD JC QC KC TC AC/QD AS TS"
EDGE = {"x": 8, "y": 24}


def leave(table):
    table.page.click('[data-opens="menu"]')
    table.page.click("#leave")
    with table.page.expect_navigation():
        table.page.click("#confirm-yes")


@pytest.mark.long
def test_from_a_finished_game_through_its_review_to_the_marked_position(shared_portal, visitor):
    page = visitor(**PHONE)
    table = TablePage.in_position(page, shared_portal, TO_GIVE, LAYOUT)
    address = page.url
    table.button("concede").click()
    table.question.get_by_role("button", name="Concede").click()
    expect(page.locator("#contract dd").first).to_have_text("2")
    leave(table)

    page.goto(address)
    page.click("#review")
    mistake = page.locator(".mistakes a").first
    expect(mistake).to_contain_text("Deal 1, after the talon")
    expect(page.locator("#skill-and-luck")).to_contain_text("would have done better")
    mistake.click()
    expect(page.locator("#mark")).to_contain_text("Played: concede.")
    expect(page.locator("#hand .held--advised")).to_have_count(2)
    assert page.evaluate(OUT_OF_SIGHT.replace("#game", "#board")) == []
    page.click("#next-move")
    expect(page.locator("#caption")).to_contain_text("concedes")


@pytest.fixture
def replay(shared_portal, visitor):
    """An uploaded record of two deals, each conceded by seat 0."""
    *hands, talon = LAYOUT.split("/")
    deals = [["pass", "pass", "concede"], ["pass", "bid 105", "pass", "concede"]]
    record = {
        "format": "thousand/1",
        "players": ["Anna", "Boris", "Vera"],
        "deals": [{"hands": hands, "talon": talon, "moves": moves} for moves in deals],
    }
    page = visitor(viewport={"width": 1366, "height": 768})
    page.goto(f"{shared_portal.url}/records/")
    page.get_by_label("Or paste the record").fill(json.dumps(record))
    page.click("#open-record")
    page.wait_for_url("**/replay/**")
    page.wait_for_selector(".deals [aria-current]")
    return page


def test_quick_keys_lose_no_step_and_the_address_is_a_link_to_the_position(replay):
    for _each in range(7):
        replay.keyboard.press("ArrowRight")
    expect(replay).to_have_url(re.compile("deal=2&move=2&seat=0&hands=open$"))
    replay.reload()
    expect(replay.locator("#caption")).to_have_text("Anna bids 105.")


def test_the_chart_jumps_to_a_deal_and_keeps_the_point_of_view(replay):
    expect(replay.locator(".open-hand [data-card]")).to_have_count(14)
    replay.keyboard.press("s")
    replay.keyboard.press("h")
    expect(replay.locator(".open-hand")).to_have_count(0)
    replay.click('#chart [data-deal="2"]')
    expect(replay).to_have_url(re.compile("deal=2&move=0&seat=1&hands=own$"))
    expect(replay.locator("#plate-south")).to_contain_text("Boris")
    expect(replay.locator(".deals [aria-current]")).to_contain_text("Anna concedes 105")


def test_a_step_that_fails_says_so_and_can_be_tried_again(replay):
    replay.context.set_offline(True)
    replay.click("#next-move")
    expect(replay.locator("#offline")).to_be_visible()
    replay.context.set_offline(False)
    replay.click("#next-move")
    expect(replay.locator("#caption")).to_have_text("Boris passes.")
    expect(replay.locator("#offline")).to_be_hidden()


@pytest.mark.long
def test_a_newcomer_is_guided_through_a_deal_and_into_a_game(shared_portal, visitor):
    page = visitor(**PHONE)
    page.goto(shared_portal.url)
    page.get_by_role("link", name="Learn in five minutes").click()
    # Its words arrive before its styles.
    page.wait_for_url("**/learn/")

    def tap(words, move):
        expect(page.locator(".advice")).to_contain_text(words)
        page.wait_for_function("() => document.getAnimations().length === 0")
        assert page.evaluate(OUT_OF_SIGHT) == []
        page.locator(f'button[name=move][value="{move}"]').click(position=EDGE)

    tap("Welcome", "next")
    tap("the auction", "bid 105")
    tap("Fox bids 110", "bid 115")
    tap("the talon", "next")
    expect(page.locator("#give")).to_be_disabled()
    for card in ("JD", "9D"):
        page.click(f"#held-{card}", position=EDGE)
    tap("give each opponent", "give JD 9D")
    tap("Name your contract", "contract 150")
    tap("You lead", "play AS")
    tap("declares the marriage", "play QH")
    tap("hearts are now trumps", "next")
    tap("you must follow suit", "play KH")
    tap("not even a trump", "play JC")
    expect(page.locator(".advice")).to_contain_text("must play a trump")
    page.reload()
    tap("must play a trump", "play KH")
    tap("lead your last heart", "play TH")
    tap("in any order", "play TC")
    tap("Keep going", "play KS")
    tap("the last trick", "play TS")
    expect(page.locator("#summary")).to_contain_text("Newcomer makes 150")
    tap("You made it", "next")
    page.click("#play-now")
    assert TablePage(page).wait_for_turn()


def test_a_hint_asks_first_in_a_rated_game_and_lasts_for_one_position(shared_portal, visitor):
    page = visitor(**PHONE)
    register(page, shared_portal.url, "Hinted")
    table = TablePage.in_position(page, shared_portal, TO_LEAD, rated="on")
    page.click("#ask-hint")
    table.question.get_by_role("button", name="Hint").click()
    advised = page.locator("#hand .held--advised")
    expect(advised).to_have_attribute("value", page.get_attribute("#hint", "data-move"))
    assert table.out_of_sight() == []
    advised.click(position=EDGE)
    expect(page.locator("#hint")).to_have_count(0)
    table.wait_for_turn()
    page.click("#ask-hint")
    expect(advised).to_have_count(1)


def test_a_rated_game_offers_no_hint_after_its_first_deal(shared_portal, visitor):
    page = visitor(**PHONE)
    register(page, shared_portal.url, "Unaided")
    table = TablePage.in_position(page, shared_portal, TO_GIVE, rated="on")
    expect(page.locator("#ask-hint")).to_be_visible()

    table.button("concede").click()
    table.question.get_by_role("button", name="Concede").click()
    expect(page.locator("#contract dd").first).to_have_text("2")
    assert table.wait_for_turn()
    expect(page.locator("#ask-hint")).to_be_hidden()


def expect_verdict(page, *sentences):
    expect(page.locator("#verdict p:visible")).to_have_text(list(map(re.compile, sentences)))


@pytest.mark.long
def test_each_browser_recognises_its_commitment_and_its_word_in_a_rematch_too(shared_portal, visitor):
    host = TablePage.with_friends(visitor(), shared_portal.url)
    friend = TablePage.open(visitor(), host.page.url)
    friend.sit()
    with host.page.expect_navigation():
        host.page.click("#fill-easy")
    first = host.page.url
    host.finish(shared_portal)
    for page in (host.page, friend.page):
        page.reload()
        with page.expect_navigation():
            page.click("#rematch")
    second = friend.page.url
    friend.finish(shared_portal)

    for page, address in product((host.page, friend.page), (first, second)):
        page.goto(address)
        page.click("#check-shuffles")
        expect_verdict(page, "Some deals do not follow", "before it gave its word", "is among the words")

    stranger = visitor()
    stranger.goto(f"{second}shuffles/")
    expect_verdict(stranger, "Some deals", "has no note", "gave no word")
    note = [{"table": second.split("/")[-2], "commitment": "another"}]
    stranger.evaluate("note => localStorage.setItem('thousand.shuffles', JSON.stringify(note))", note)
    stranger.reload()
    expect_verdict(stranger, "Some deals", "saw a different commitment", "gave no word")
