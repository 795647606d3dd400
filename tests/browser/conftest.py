import pytest
from playwright.sync_api import expect

from tests.chromium import installed
from tests.extent import extent
from tests.server import Portal

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Tests wait on conditions, so only a failure takes this long.
PATIENCE_MS = 60_000
# Painting is a fifth of a page's cost. What is transparent is laid out and takes clicks, but is not painted.
UNPAINTED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(":root, dialog, ::backdrop { opacity: 0 !important; }");
  document.adoptedStyleSheets = [sheet];
}"""

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, "executable_path": installed()}


@pytest.fixture
def portal(tmp_path):
    """A real server process on an empty data folder, with no pauses."""
    with Portal.ready_made(tmp_path) as portal:
        yield portal
    assert "Traceback" not in portal.output()


@pytest.fixture(scope="session")
def _session_portal(tmp_path_factory):
    with Portal.ready_made(tmp_path_factory.mktemp("portal")) as portal:
        yield portal


@pytest.fixture
def shared_portal(_session_portal):
    """Like `portal`, but quicker: for tests that neither stop it nor mind other tests' users and tables."""
    already = len(_session_portal.output())
    yield _session_portal
    assert "Traceback" not in _session_portal.output()[already:]


@pytest.fixture
def visitor(browser, pytestconfig):
    """Opens a page in a browser of its own. A script error in any of them fails the test."""
    contexts, errors = [], []
    paints_all = extent(usual=pytestconfig.getoption("headed"), full=True)

    def open_page(*, painted=paints_all, **options):
        contexts.append(browser.new_context(**{"service_workers": "block", **options}))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        contexts[-1].on("weberror", lambda failure: errors.append(failure.error))
        if not painted:
            contexts[-1].add_init_script(UNPAINTED)
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
