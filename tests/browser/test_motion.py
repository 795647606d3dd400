"""Cards move at the pace that people play at, unless the reader prefers them still."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import TO_LEAD, TablePage
from tests.server import Portal

NOTE_FLIGHTS = """() => {
  const { animate } = Element.prototype;
  window.flights = [];
  Element.prototype.animate = function (...how) {
    flights.push(this.dataset.card);
    return animate.apply(this, how);
  };
}"""


@pytest.fixture(scope="module")
def paced_portal(tmp_path_factory):
    with Portal.ready_made(tmp_path_factory.mktemp("paced"), THOUSAND_PACE="1") as portal:
        yield portal


@pytest.mark.long
@pytest.mark.parametrize(("preference", "flies"), [("no-preference", True), ("reduce", False)])
def test_a_trick_is_played_and_collected(paced_portal, visitor, preference, flies):
    table = TablePage.in_position(visitor(painted=True, reduced_motion=preference), paced_portal, TO_LEAD)
    table.page.evaluate(NOTE_FLIGHTS)

    table.move("play AS")
    taken = table.page.locator("#taken")
    expect(taken.locator("[data-card]")).to_have_count(3)
    expect(taken).to_be_hidden()

    assert ("AS" in table.page.evaluate("flights")) is flies
    assert taken.evaluate("trick => !new DOMMatrix(getComputedStyle(trick).transform).isIdentity") is flies
