import os
import re
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from portal.environment import ASSETS
from tests.clients import fetch
from tests.cluster import succeed
from tests.server import Portal


def install(folder):
    """Gives the command of a copy that is installed from the wheel, and borrows only our dependencies."""
    succeed([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], os.environ, cwd=ASSETS)
    venv.create(home := folder / "venv")
    python = home / "bin" / "python"
    pip = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--no-index",
        "--no-compile",
    ]
    succeed([*pip, *folder.glob("*.whl")], os.environ, cwd=folder)
    # Python ignores the .pth files of a folder that is named in one, so the checkout stays out of reach.
    site = Path(sysconfig.get_path("purelib", vars={"base": home}))
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return python.with_name("thousand")


@pytest.mark.long
def test_an_installed_copy_serves_templates_assets_and_russian(tmp_path):
    with Portal(tmp_path, command=install(tmp_path), PYTHONPATH="") as portal:
        source = portal.manage("shell", "-c", "import games.tables; print(games.tables.__file__)")
        home = fetch(f"{portal.url}/", headers={"Accept-Language": "ru"})
        assets = {
            path: fetch(portal.url + path).status for path in re.findall(r'"(/static/[^"#]+)', home.text)
        }

    assert str(tmp_path / "venv") in source
    assert 'id="play-now"' in home.text
    assert "Правила" in home.text
    assert {Path(path).suffix for path in assets} >= {".css", ".js", ".svg"}
    assert set(assets.values()) == {200}
