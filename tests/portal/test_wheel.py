import os
import re
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from portal.environment import ASSETS
from tests.clients import call, fetch, play_on
from tests.cluster import succeed
from tests.server import Portal


def wheel(folder):
    succeed([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], os.environ, cwd=ASSETS)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """It gives the last commit, without what is changed since."""
    return f"git+{ASSETS.as_uri()}"


def install(source, folder):
    """Gives the command of an installed copy, which borrows only our dependencies."""
    venv.create(home := folder / "venv")
    python = home / "bin" / "python"
    # Building needs our tools, and installing needs none.
    pip, only_it = [sys.executable, "-m", "pip"], ["--no-deps", "--no-index"]
    succeed([*pip, "wheel", *only_it, "--no-build-isolation", "-w", "built", source], os.environ, cwd=folder)
    [built] = (folder / "built").iterdir()
    succeed([*pip, "--python", python, "install", *only_it, "--no-compile", built], os.environ, cwd=folder)
    # Python ignores the .pth files of a folder that is named in one, so the checkout stays out of reach.
    site = Path(sysconfig.get_path("purelib", vars={"base": home}))
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return python.with_name("thousand")


@pytest.mark.long
@pytest.mark.parametrize("source_in", [wheel, git_url])
def test_an_installed_copy_serves_templates_assets_and_russian_and_plays_a_deal(tmp_path, source_in):
    with Portal(tmp_path, command=install(source_in(tmp_path), tmp_path), PYTHONPATH="") as portal:
        token = portal.manage("create_token", "Ann").split()[-1]
        table = call(portal.url, token, "/tables", {"seats": ["me", "adept", "hard"]}).json
        view = play_on(portal.url, token, table["id"], moves=14)
        puzzles = fetch(f"{portal.url}/puzzles/")
        source = portal.manage("shell", "-c", "import games.tables; print(games.tables.__file__)")
        home = fetch(f"{portal.url}/", headers={"Accept-Language": "ru"})
        assets = {
            path: fetch(portal.url + path).status for path in re.findall(r'"(/static/[^"#]+)', home.text)
        }

    assert str(tmp_path / "venv") in source
    assert 'id="play-now"' in home.text
    assert "Турниры" in home.text
    assert (view["deal"]["number"] > 1, puzzles.status < 400) == (True, True)
    assert {Path(path).suffix for path in assets} >= {".css", ".js", ".svg"}
    assert set(assets.values()) == {200}
