"""Every page passes axe-core, fits its screen and leads home: on a phone in light, and on a desktop in dark.

The addresses are those of tests/safety/access.txt, which must name every route.
"""

from itertools import product
from pathlib import Path
from types import SimpleNamespace

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from playwright.sync_api import expect

from core.languages import other_languages
from games.engine import Conventions
from games.learn.lesson import Lesson
from tests.browser import scenery
from tests.cluster import inside
from tests.extent import extent, one_in
from tests.safety.test_access import ROUTES
from tests.server import Portal

SMALL_PHONE = {"width": 320, "height": 553}
DESKTOP = {"width": 1280, "height": 720}
# The markup is the same on both screens, so the second needs only the rules about looks.
OF_LOOKS = {"runOnly": ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]}
PASSES = [("light", SMALL_PHONE, {}), ("dark", DESKTOP, OF_LOOKS)]
SECOND_PASS_EVERY = extent(usual=4, full=1)
FAULTS = """async (options) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
  const faults = violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
  // Only a wide table may scroll, in a frame of its own.
  for (const part of document.querySelectorAll("html, nav")) {
    if (part.scrollWidth > part.clientWidth) faults.push(`scrolls sideways: ${part.className}`);
  }
  if (!document.querySelector('a[href="/"]')) faults.push("dead end");
  return faults;
}"""

# Most of a visit's cost is the navigation and starting axe anew, so one document shows many pages in turn.
SHOW = """async (address) => {
  const markup = await (await fetch(address)).text();
  document.documentElement.replaceWith(new DOMParser().parseFromString(markup, "text/html").documentElement);
  const sheets = [...document.querySelectorAll("link[rel=stylesheet]")].filter((link) => !link.sheet);
  await Promise.all(sheets.map((link) => new Promise((done) => link.addEventListener("load", done))));
}"""

# What the access table's addresses do not show, by who looks and where.
FURTHER = [
    *[("wide", address) for address in ("/", "/lobby/", "/leaderboard/", "/accounts/points/")],
    *[("wide", f"/tables/{{{name}}}/") for name in ("open", "solo", "contract", "marriage", "four")],
    ("wide", "/players/Шишкина_Александра_Ю/"),
    ("wide", "/tournaments/{past}/"),
    ("wide", "/tournaments/{past}/?tab=about"),
    ("player", "/tournaments/{knockout}/?tab=bracket"),
    ("opponent", "/tournaments/"),
    ("wide", "/daily/"),
    ("banned", "/"),
    ("stranger", "/nothing/"),
    ("stranger", "/tables/{sealed}/"),
    ("stranger", "/tables/{live}/replay/"),
    ("stranger", "/admin/login/"),
    ("staff", "/admin/"),
    ("staff", "/admin/accounts/user/"),
]
# These are opened with their scripts, and looked at again after each press.
PRESSED = [
    ("guest", "/", "[data-toggles=account-menu]", "#language"),
    ("player", "/accounts/tokens/", "#tokens button"),
    ("wide", "/tables/{give}/", "[value=concede]"),
    ("wide", "/tables/{trick}/", "#open-chat", "[data-opens=last-trick-dialog]"),
    ("wide", "/tables/{summary}/", "[data-opens=menu]"),
    ("wide", "/tables/{result}/", "#score"),
    ("staff", "/admin/accounts/user/{user}/change/", "#id_groups_input"),
]

CROWDING = Path(__file__).with_name("crowding.js").read_text()
# The smallest phone and the commonest, that one on its side, and a laptop.
SCREENS = [(320, 553), (360, 640), (640, 360), (1280, 720)]
BOARDS = [
    *[
        f"/tables/{{{name}}}/"
        for name in ("solo_give", "solo_contract", "solo_trick", "pair", "marriage", "trick", "four")
    ],
    *[f"/tables/{{result}}/replay/?deal=2&move={move}" for move in (0, 3, 9)],
    "/tables/{solo_later}/deals/1/again/?trail=pass,pass",
    *[f"/puzzles/{{{name}}}/" for name in ("solved", "give_puzzle")],
]


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    portal = Portal.ready_made(tmp_path_factory.mktemp("scene"))
    # First, since it holds the write lock for longer than a server would wait.
    built = inside(portal, scenery.build)
    with portal:
        yield SimpleNamespace(url=portal.url, **built)
    assert "Traceback" not in portal.output()


class Inspector:
    def __init__(self, page, scene):
        self.page, self.scene = page, scene
        page.add_init_script(AXE_SCRIPT)
        page.goto(f"{scene.url}/healthz")

    def log_in(self, role):
        key = self.scene.sessions.get(role, "none")
        self.page.context.add_cookies([{"name": "sessionid", "value": key, "url": self.scene.url}])

    def url(self, address):
        return self.scene.url + address.format(**self.scene.names)

    def reader_of(self, address):
        """Somebody to whom a GET of the address gives a whole page, if anybody."""
        for role in ("player", "opponent", "staff", "stranger"):
            self.log_in(role)
            reply = self.page.request.get(self.url(address), max_redirects=0)
            if reply.status not in (302, 403):
                return role if reply.ok and reply.text().startswith("<!doctype html>") else None
        return None

    def check(self, visits):
        faults = [
            fault
            for number, visit in enumerate(visits)
            for fault in self._faults(PASSES[:1] if number % SECOND_PASS_EVERY else PASSES, *visit)
        ]
        assert not faults, "\n".join(faults)

    def _faults(self, passes, role, address, *buttons):
        self.log_in(role)
        if buttons:
            self.page.goto(self.url(address))
        else:
            self.page.evaluate(SHOW, self.url(address))
        found = self._on_each_screen(passes)
        for button in buttons:
            self.page.locator(button).first.click()
            self.page.wait_for_selector(".htmx-request", state="detached")
            found += self._on_each_screen(passes)
        return [f"{address} as {role}, {fault}" for fault in found]

    def _on_each_screen(self, passes):
        found = []
        for scheme, size, options in passes:
            self.page.emulate_media(color_scheme=scheme)
            self.page.set_viewport_size(size)
            found += [f"{scheme}: {fault}" for fault in self.page.evaluate(FAULTS, options)]
        return found


@pytest.fixture
def inspector(visitor, scene):
    return Inspector(visitor(painted=True, locale="ru", reduced_motion="reduce"), scene)


def test_the_page_of_every_route(inspector):
    # A route that is listed for its POST may show a form too.
    addresses = sorted({address.partition("?")[0] for _method, address in ROUTES if "/api/" not in address})
    known = {"/tournaments/{event}/cancel/": "player", "/moderation/": "staff"}
    readers = {address: inspector.reader_of(address) for address in [*one_in(5, addresses), *known]}

    assert set(known) < set(addresses)
    assert known.items() < readers.items()
    inspector.check([(role, address) for address, role in readers.items() if role])


@pytest.mark.parametrize("visits", [FURTHER, PRESSED], ids=["full pages", "menus and dialogs"])
def test_further_looks(inspector, visits):
    inspector.check(one_in(4, visits))


def test_the_header_is_two_rows_on_a_small_phone_in_every_language(visitor, scene):
    inspector = Inspector(visitor(viewport=SMALL_PHONE), scene)
    for role, language in product(("stranger", "guest", "wide"), dict(settings.LANGUAGES)):
        inspector.log_in(role)
        inspector.page.evaluate(SHOW, inspector.url(f"/privacy/?language={language}"))
        brand, tools, *places = inspector.page.locator(
            ".brand, .site-header__tools, .site-nav a"
        ).evaluate_all(
            "parts => parts.map((part) => part.getBoundingClientRect()).sort((a, b) => a.top - b.top)"
        )

        assert len({place["top"] for place in places}) == 1, (role, language)
        assert max(each["right"] for each in (brand, tools, *places)) <= 320, (role, language)
        assert brand["width"] + tools["width"] <= 320, (role, language)


def test_the_organisers_remove_is_in_sight_on_a_small_phone(visitor, scene):
    inspector = Inspector(visitor(locale="ru", viewport=SMALL_PHONE), scene)
    inspector.log_in("staff")
    inspector.page.evaluate(SHOW, inspector.url("/tournaments/{midway}/?tab=standings"))

    assert inspector.page.locator("#standings").bounding_box()["width"] > 320
    remove = inspector.page.locator("#standings a[href$='/remove/']").first.bounding_box()
    assert remove["x"] + remove["width"] <= 320


def test_a_token_is_copied_and_revoked_only_after_a_question(visitor, scene):
    inspector = Inspector(visitor(permissions=["clipboard-read", "clipboard-write"]), scene)
    page = inspector.page
    inspector.log_in("opponent")
    page.goto(inspector.url("/accounts/tokens/?language=en"))
    page.fill("[name=name]", "Laptop")
    page.press("[name=name]", "Enter")
    page.click("#copy")
    assert page.evaluate("navigator.clipboard.readText()") == page.input_value("#secret")

    revoke = page.locator("#tokens li", has_text="Laptop").locator("button")
    revoke.click()
    page.click("#confirm [value='']")
    revoke.click()
    expect(page.locator("#confirm-question")).to_contain_text("Laptop")
    page.click("#confirm-yes")

    expect(revoke).to_have_count(0)


def lesson_steps():
    lesson = Lesson.under(Conventions())
    while lesson.step and lesson.game.in_play:
        if not lesson.is_reply:
            yield f"/learn/?trail={lesson.trail}"
        if lesson.is_task:
            legal = list(map(str, lesson.game.legal_moves))
            lesson = lesson.answer(next(move for move in lesson.step.moves or legal if move in legal))
        else:
            lesson = lesson.answer("next")


@pytest.mark.parametrize("language", extent(usual=["ru"], full=list(other_languages())))
def test_nothing_on_a_board_is_hidden_or_overlapped(visitor, scene, language):
    inspector, faults = Inspector(visitor(locale=language, reduced_motion="reduce"), scene), []
    inspector.log_in("wide")
    inspector.page.context.add_cookies([{"name": "django_language", "value": language, "url": scene.url}])
    for address in one_in(2, [*BOARDS, *list(lesson_steps())[: extent(usual=7, full=None)]]):
        inspector.page.evaluate(SHOW, inspector.url(address))
        for width, height in SCREENS[: extent(usual=2, full=None)]:
            inspector.page.set_viewport_size({"width": width, "height": height})
            for is_large in ("false", "true"):
                inspector.page.evaluate(f"document.documentElement.dataset.largeCards = {is_large}")
                found = inspector.page.evaluate(CROWDING)
                faults += [f"{address} at {width}×{height}, large {is_large}: {fault}" for fault in found]

    assert not faults, "\n".join(faults)


def test_a_fault_would_be_found(inspector):
    inspector.page.evaluate(SHOW, inspector.url("/"))
    inspector.page.locator("#play-now").evaluate("button => button.replaceChildren()")
    inspector.page.locator("html").evaluate("page => page.style.setProperty('--ink-muted', '#ccc')")
    inspector.page.locator(".brand").evaluate("link => link.remove()")
    inspector.page.locator("main").evaluate("main => main.style.minWidth = '2000px'")

    assert {fault.split(":")[0] for fault in inspector.page.evaluate(FAULTS)} == {
        "button-name",
        "color-contrast",
        "dead end",
        "scrolls sideways",
    }
