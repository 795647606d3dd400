"""A data folder that 1.0.0's own code filled, served by today's. Never edit it.

It has a finished game and an uploaded record, each with a stored review, and Anna is logged in.
"""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.clients import fetch
from tests.releases.test_upgrading import like
from tests.server import Portal

KEPT = Path(__file__).with_name("reviewed") / "1.0.0"
ANSWERS = json.loads((KEPT / "answers.json").read_text("utf-8"))
# However old the folder is by now, its upload and its session have not expired.
REFRESH = """
    UPDATE tables_upload SET uploaded_at = datetime('now');
    UPDATE django_session SET expire_date = datetime('now', '+1 day');
"""

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def get(tmp_path_factory):
    portal = Portal.ready_made(tmp_path_factory.mktemp("reviewed"))
    data = portal.folder / "data"
    for file in data.glob("thousand.sqlite3*"):
        file.unlink()
    (data / "secret-key").write_text(ANSWERS["secret_key"])
    with closing(sqlite3.connect(data / "thousand.sqlite3")) as database:
        database.executescript((KEPT / "database.sql").read_text("utf-8") + REFRESH)
    with portal:
        yield lambda path: fetch(portal.url + path, headers={"Cookie": f"sessionid={ANSWERS['session']}"})
    assert "Traceback" not in portal.output()


def test_a_login_still_holds(get):
    account = get("/accounts/")

    assert (account.status, "Anna" in account.text) == (200, True)


@pytest.mark.parametrize("path", ANSWERS["reviews"], ids=["table", "upload"])
def test_a_stored_review_is_shown_as_it_was(get, path):
    page, kept = get(path).text, ANSWERS["reviews"][path]

    assert [int(lost) for lost in re.findall(r"≈ −(\d+)", page)] == kept["points_lost"]
    assert f"Decisions judged: {kept['decisions']}." in page
    assert get(path.replace("/review/", "/replay/")).status == 200


@pytest.mark.parametrize("path", ANSWERS["records"], ids=["table", "upload"])
def test_a_record_is_as_it_was(get, path):
    record, kept = get(path).json, ANSWERS["records"][path]

    assert like(kept, record) == kept
