"""The portal as an app on a phone's home screen."""

import json

import pytest

from tests.browser.conftest import PHONE
from tests.browser.table import TablePage
from tests.chromium import WHOLE_BROWSERS, installed

NOTCHED = {"top": 47, "right": 30, "bottom": 34, "left": 30}
UNDER_THE_EDGES = """(controls, { top, right, bottom, left }) => controls.filter((control) => {
  const box = control.getBoundingClientRect();
  const floor = Math.max(innerHeight, document.documentElement.scrollHeight);
  return box.width > 1 &&
    (box.top < top || box.left < left || box.right > innerWidth - right || box.bottom > floor - bottom);
}).map((control) => control.outerHTML)"""


@pytest.mark.long
def test_chromium_would_install_it_under_its_russian_name(
    shared_portal, browser_type, browser_type_launch_args, tmp_path
):
    # The headless shell finds no fault with any page.
    options = browser_type_launch_args | {"executable_path": installed(WHOLE_BROWSERS) or installed()}
    # An ordinary context is incognito, where nothing can be installed.
    with browser_type.launch_persistent_context(tmp_path, **options) as context:
        page = context.pages[0]
        page.goto(shared_portal.url)
        page.click("#language")
        page.get_by_role("button", name="Русский").click()
        page.wait_for_selector("html[lang=ru]")
        devtools = context.new_cdp_session(page)

        found = devtools.send("Page.getAppManifest")
        assert found["errors"] == []
        assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        manifest = json.loads(found["data"])
        assert (manifest["name"], manifest["display"]) == ("Тысяча", "standalone")
        assert manifest["theme_color"] == page.get_attribute("[name=theme-color]", "content")

        sizes = {icon["src"]: icon["sizes"] for icon in manifest["icons"]}
        sizes[page.get_attribute("[rel=apple-touch-icon]", "href")] = "180x180"
        size_of = """async (address) => {
          const { width, height } = await createImageBitmap(await (await fetch(address)).blob());
          return `${width}x${height}`;
        }"""
        assert {address: page.evaluate(size_of, address) for address in sizes} == sizes


def test_nothing_lies_under_a_notch_or_a_home_bar(shared_portal, visitor):
    page = visitor(**PHONE | {"viewport": {"width": 430, "height": 844}})
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": NOTCHED})
    controls = page.locator("a, button, footer p")

    page.goto(shared_portal.url)
    assert controls.evaluate_all(UNDER_THE_EDGES, NOTCHED) == []
    TablePage.with_friends(page, shared_portal.url)
    page.click("#open-chat")
    assert page.locator("#chat, #game > * > button").evaluate_all(UNDER_THE_EDGES, NOTCHED) == []
