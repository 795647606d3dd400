import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.server import Portal

PAGE = Path(__file__).parents[3] / "docs" / "api.md"


@pytest.mark.long
def test_the_program_in_the_docs_plays_a_game(tmp_path):
    [program] = re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)
    assert len(program.splitlines()) <= 30
    with Portal.ready_made(tmp_path) as portal:
        token = portal.manage("create_token", "anna").splitlines()[-1]
        # -S hides site-packages, which leaves only the standard library.
        command = [sys.executable, "-I", "-S", "-c", program, portal.url, token]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert re.fullmatch(r"Scores: \[-?\d+, -?\d+, -?\d+\] Places: \[[123], [123], [123]\]\n", done.stdout)
    assert "ERROR" not in portal.output()
