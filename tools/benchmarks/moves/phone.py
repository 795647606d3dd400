"""From the home page to the first card, on a slow phone that has never been here."""

import statistics

from playwright.sync_api import sync_playwright

from tests.browser.conftest import PHONE
from tests.chromium import installed

NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
CPU_SLOWDOWN = 4
VISITS = 5
# By the page's own clock, so that the benchmark's delays are left out. The tap comes as soon as it can.
WATCH = """
const now = () => performance.timeOrigin + performance.now();
sessionStorage.began ??= performance.timeOrigin;
document.addEventListener("socket:ready", () => (window.readyAt ??= now()));
function look() {
  const isPainted = performance.getEntriesByName("first-contentful-paint").length;
  const button = isPainted && document.getElementById("play-now");
  if (button && document.readyState !== "loading") return button.click();
  if (isPainted && document.querySelector("#hand .card use")?.getBBox().width) return (window.seenAt = now());
  requestAnimationFrame(look);
}
requestAnimationFrame(look);
"""
TIMES = "() => window.seenAt && window.readyAt && [seenAt, readyAt].map((at) => at - sessionStorage.began)"


def first_card(url):
    """Median seconds until the hand is drawn, and until a card can be played."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed())
        visits = [_visit(browser, url) for _ in range(VISITS)]
    return [statistics.median(times) / 1000 for times in zip(*visits, strict=True)]


def _visit(browser, url):
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", NETWORK)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        page.goto(url, wait_until="commit")
        page.wait_for_url("**/tables/*/", wait_until="commit")
        seen, ready = page.wait_for_function(TIMES, polling=500).json_value()
        return seen, max(seen, ready)
