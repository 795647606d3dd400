"""The table page, as a player sees and uses it."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser import staging
from tests.browser.forms import send_form
from tests.cluster import inside

TABLE_URL = re.compile(r"/tables/(\w{12})/$")

# Seat 0 holds the hearts' marriage and the top spades, and nobody may ask for a redeal.
LAYOUT = "AS TS AH KH QH 9C 9D/KS 9S JH AC KC QC TD/QS JS 9H TC AD KD QD/TH JC JD"
TO_GIVE = ["pass", "pass"]
TO_NAME_CONTRACT = [*TO_GIVE, "give 9C 9D"]
TO_LEAD = [*TO_NAME_CONTRACT, "contract 150"]
TO_DECLARE = [*TO_LEAD, "play AS", "play 9S", "play JS"]

OUT_OF_SIGHT = """() => {
  const page = document.documentElement;
  const parts = document.querySelectorAll(
    "#game :is(button:not(.amounts *), .amounts, .plate__body, #hand .card, #middle .card)",
  );
  const outside = [...parts].filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return Math.max(-left, -top, right - page.clientWidth, bottom - page.clientHeight) > 1;
  });
  if (page.scrollWidth > page.clientWidth || page.scrollHeight > page.clientHeight) outside.push(page);
  return outside.map((part) => part.cloneNode().outerHTML);
}"""


class TablePage:
    def __init__(self, page):
        page.wait_for_url(TABLE_URL)
        self.page = page
        self.banner = page.locator("#offline")
        self.result = page.locator("#result")
        self.question = page.get_by_role("alertdialog")

    @classmethod
    def open(cls, page, link):
        page.goto(link)
        return cls(page)

    @classmethod
    def against_computers(cls, page, address):
        page.goto(address)
        page.click("#play-now")
        return cls(page)

    @classmethod
    def with_friends(cls, page, address):
        page.goto(address)
        page.click("#play-with-friends")
        return cls(page)

    @classmethod
    def in_position(cls, page, portal, moves, layout=LAYOUT, **fields):
        """As `against_computers` and then `set_position`, with one page drawn instead of three."""
        path = send_form(page, portal.url, portal.url + reverse("lobby:play_now"), **fields)
        return cls.open_at(page, portal, path, moves, layout)

    @classmethod
    def open_at(cls, page, portal, path, moves, layout=LAYOUT):
        seq = inside(portal, staging.restart, table_id=TABLE_URL.search(path)[1], layout=layout, moves=moves)
        table = cls.open(page, portal.url + path)
        table.wait_until(seq)
        return table

    @property
    def id(self):
        return TABLE_URL.search(self.page.url)[1]

    @property
    def seq(self):
        return int(self.page.input_value("#turn"))

    @property
    def hand(self):
        return self._each("#hand [data-card]", "data-card")

    @property
    def legal(self):
        """The moves on offer, but for the give."""
        return self._each("button[name=move]:enabled:not(#give)", "value")

    @property
    def is_on_turn(self):
        return self.page.locator("#turn[data-mine]").count() == 1

    @property
    def state(self):
        return self.seq, self.hand, self.legal, self.page.locator(".plate__name").all_inner_texts()

    def card(self, card):
        return self.page.locator(f'#hand [data-card="{card}"]')

    def button(self, move):
        return self.page.locator(f'button[name=move][value="{move}"]')

    def plate(self, side):
        return self.page.locator(f"#plate-{side}")

    def out_of_sight(self):
        """Whatever a player would have to scroll to."""
        return self.page.evaluate(OUT_OF_SIGHT)

    def sit(self):
        with self.page.expect_navigation():
            self.page.click("#sit")

    def settle(self):
        expect(self.page.locator("#game [aria-disabled]")).to_have_count(0)

    def wait_until(self, seq):
        """Waits until the page has shown entry `seq` of the game's log, or a later one."""
        self.page.wait_for_function("seq => Number(document.getElementById('turn').value) >= seq", arg=seq)

    def wait_for_turn(self):
        """False if the game ends first."""
        self.page.wait_for_selector("#turn[data-mine], #result", state="attached")
        return self.is_on_turn

    def move(self, move):
        """By a script's click, which need not wait for the button to settle."""
        seq = self.seq
        expect(self.banner).to_be_hidden()
        self.button(move).and_(self.page.locator(":enabled")).evaluate("button => button.click()")
        self.wait_until(seq + 1)

    def give(self, *cards):
        for card in cards:
            self.card(card).evaluate("card => card.click()")
        self.move(f"give {' '.join(cards)}")

    def move_modestly(self):
        """Passes, keeps the bid, and gives or plays the first cards that it may."""
        if legal := [move for move in self.legal if move not in ("concede", "redeal", "forfeit")]:
            contracts = [move for move in legal if move.startswith("contract")]
            self.move(min(contracts) if contracts else legal[0])
        else:
            self.give(*self.hand[: self.page.locator(".gift").count()])

    def set_position(self, portal, moves, layout=LAYOUT):
        """Replaces the game with this first deal, played as far as `moves` go."""
        seq = inside(portal, staging.restart, table_id=self.id, layout=layout, moves=moves)
        # Another process made the change, so no socket was told of it.
        self.page.reload()
        self.wait_until(seq)
        return self

    def run_out_the_clock(self, portal):
        inside(portal, staging.run_out_the_clock, table_id=self.id)

    def finish(self, portal):
        """Ends the game with stacked cards."""
        self.wait_until(1)
        inside(portal, staging.finish, table_id=self.id)

    def expect_hand(self, size):
        expect(self.page.locator("#hand [data-card]")).to_have_count(size)

    def _each(self, selector, attribute):
        script = "(all, name) => all.map((each) => each.getAttribute(name))"
        return self.page.locator(selector).evaluate_all(script, attribute)


def register(page, address, name):
    """As `sign_up`, for a test that is not about that page."""
    form = f"{address}/accounts/signup/"
    send_form(page, form, form, username=name, password1="two marriages 180")


def sign_up(page, address, name):
    page.goto(f"{address}/accounts/signup/")
    form = page.get_by_role("main")
    form.get_by_label("Name").fill(name)
    form.get_by_label("Password").fill("two marriages 180")
    form.get_by_role("button", name="Create").click()
    expect(page.get_by_role("button", name=f"Account: {name}")).to_be_visible()
