import html
import re
import subprocess
import sys
from urllib.request import urlopen

import pytest

from games.api.v1 import api
from tests.docs.pages import DOCS
from tests.server import Portal
from tests.sockets import text_of


def program_in(page):
    return html.unescape(re.search(r'id="program".*?<code>(.*?)</code>', page, re.DOTALL)[1])


@pytest.fixture
def reference(client, db):
    return client.get("/help/api/")


def test_the_reference_has_every_operation_and_field_of_the_schema(reference):
    schema = api.get_openapi_schema()

    for path, methods in schema["paths"].items():
        for method in methods:
            assert f"<code>{method.upper()} {path.removeprefix('/api/v1')}</code>" in reference.text
    for name, shape in schema["components"]["schemas"].items():
        for field in shape.get("properties", ()):
            assert f"<dt><code>{field}</code>" in reference.text.split(f'id="{name}"')[1].split("<h3")[0]


@pytest.mark.parametrize(
    "words",
    [
        "Takes NewMove . Gives TableView .",
        "seats list of string, required",
        "page integer, from 1, default 1",
        '"waiting" | "playing" | "finished" | "cancelled"',
        '"coming" | "playing" | "break"',
    ],
)
def test_the_reference_tells_types_in_words(reference, words):
    assert words.replace(" ", "") in html.unescape(text_of(reference)).replace(" ", "")


def test_the_manual_has_the_sites_program(reference):
    assert f"```python\n{program_in(reference.text)}```" in (DOCS / "api.md").read_text("utf-8")


@pytest.mark.long
def test_the_program_plays_a_game_at_the_address_that_the_server_prints(tmp_path):
    with Portal.ready_made(tmp_path) as portal:
        address = portal.wait_for(r"running at (\S+)")[1]
        with urlopen(f"{address}help/api/") as page:
            program = program_in(page.read().decode())
        token = portal.manage("create_token", "anna").splitlines()[-1]
        # -S hides site-packages, which leaves only the standard library.
        command = [sys.executable, "-I", "-S", "-c", program, address, token]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert re.fullmatch(r"Scores: \[-?\d+, -?\d+, -?\d+\] Places: \[[123], [123], [123]\]\n", done.stdout)
    assert "ERROR" not in portal.output()
