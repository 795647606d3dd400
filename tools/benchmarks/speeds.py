"""Plays against two computers by touch at each speed, and times it: python -m tools.benchmarks.speeds"""

import argparse
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from games.bots import Level, choose_move
from games.engine import Record, Verb
from tests.browser.conftest import PHONE
from tests.chromium import installed
from tests.server import Portal

# The most seconds of pauses in a deal.
TARGETS = {"calm": None, "normal": 18, "fast": 8}
# In the page, so that the benchmark's own delays are not counted as pauses.
STOPWATCH = """() => {
  const isMine = () => "mine" in document.getElementById("turn").dataset;
  const deal = () => document.getElementById("contract").dataset.deal;
  let [since, wasMine, lastDeal] = [performance.now(), isMine(), deal()];
  window.pauses = {};
  document.addEventListener("socket:after", () => {
    const now = performance.now();
    if (!wasMine) pauses[lastDeal] = (pauses[lastDeal] ?? 0) + (now - since) / 1000;
    [since, wasMine, lastDeal] = [now, isMine(), deal()];
  });
}"""
NEEDS_A_TAP = """([seq, deals, dismisses]) => {
  const turn = document.getElementById("turn");
  const deal = document.getElementById("contract").dataset.deal;
  if (deal > deals || document.getElementById("result")) return "end";
  if (turn.value === seq) return false;
  return "mine" in turn.dataset ? "move" : dismisses && document.getElementById("continue") && "dismiss";
}"""


class Player:
    """Chooses as the medium computer player does, takes the rest when it may, and skips no pause."""

    def __init__(self, page, portal):
        self.page, self.portal, self.taps = page, portal, 0

    def tap(self, selector):
        """On the strip of a card that its neighbour leaves in sight, as soon as it takes input."""
        self.page.wait_for_selector(f"{selector}:not([aria-disabled])")
        self.page.tap(selector, position={"x": 12, "y": 20})
        self.taps += 1

    def choose(self):
        table_id = self.page.url.split("/")[-2]
        with closing(sqlite3.connect(next(self.portal.folder.glob("data/*.sqlite3")))) as database:
            [snapshot] = database.execute(
                "SELECT snapshot FROM tables_table WHERE id = ?", [table_id]
            ).fetchone()
        game = Record.loads(snapshot).game
        return choose_move(game.view(game.turn), Level.MEDIUM)

    def move(self):
        if self.page.locator("#finish").count():
            self.tap("#finish")
        elif (move := self.choose()).verb is Verb.GIVE:
            for selector in [*(f"#held-{card}" for card in move.cards), "#give"]:
                self.tap(selector)
        else:
            self.tap(f'button[name=move][value="{move}"]')
            if move.verb is Verb.CONCEDE:
                self.tap("#confirm-yes")

    def play(self, speed, deals):
        page = self.page
        page.goto(f"{self.portal.url}/accounts/preferences/")
        with page.expect_response(lambda reply: reply.request.method == "POST"):
            page.locator(f"[name=speed][value={speed}]").dispatch_event(
                "change" if speed == "normal" else "click"
            )
        page.goto(self.portal.url)
        page.tap("#play-now")
        page.wait_for_selector("#game[style]")
        page.evaluate(STOPWATCH)
        started, seq = time.monotonic(), ""
        while (
            need := page.wait_for_function(NEEDS_A_TAP, arg=[seq, deals, speed == "calm"]).json_value()
        ) != "end":
            seq = page.input_value("#turn")
            if need == "move":
                self.move()
            else:
                self.tap("#continue")
        pauses = page.evaluate("Object.values(pauses)")[:deals]
        return time.monotonic() - started, pauses


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.benchmarks.speeds")
    parser.add_argument("--deals", type=int, default=10)
    deals = parser.parse_args().deals
    print("speed   deals  pauses a deal  in the longest  seconds a deal  taps a deal  target")
    with (
        tempfile.TemporaryDirectory() as folder,
        Portal(Path(folder), THOUSAND_PACE="1") as portal,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=installed())
        for speed, target in TARGETS.items():
            with browser.new_context(**PHONE) as context:
                player = Player(context.new_page(), portal)
                seconds, pauses = player.play(speed, deals)
            count = len(pauses)
            figures = f"{sum(pauses) / count:13.1f}  {max(pauses):14.1f}  {seconds / count:14.1f}"
            print(
                f"{speed:<7} {count:5}  {figures}  {player.taps / count:11.1f}  {target or '':6}", flush=True
            )


if __name__ == "__main__":
    main()
