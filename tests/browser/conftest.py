import shutil

import pytest

from tests.server import Portal

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    installed = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    return {**browser_type_launch_args, "executable_path": installed}


@pytest.fixture
def portal(tmp_path):
    """A real server process on an empty data folder, with no pauses."""
    with Portal(tmp_path) as portal:
        yield portal
    assert "Traceback" not in portal.output()


@pytest.fixture
def visitor(browser):
    """Opens a page in a browser of its own. A script error in any of them fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
